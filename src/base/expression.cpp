#include <algorithm>

#include "base/keep.hpp"
#include "rewired/study.hpp"

namespace rewired {

std::size_t Expression::gene_of(std::size_t cell) const {
    if (!is_sparse()) return cell / samples.size();
    return std::ranges::upper_bound(gene_starts, static_cast<std::int64_t>(cell)) - gene_starts.begin() - 1;
}

void Expression::copy_gene(std::size_t gene, std::span<double> out) const {
    if (!is_sparse()) {
        std::copy_n(values.data() + gene * samples.size(), samples.size(), out.begin());
        return;
    }
    std::ranges::fill(out, 0.0);
    for (std::int64_t cell = gene_starts[gene]; cell < gene_starts[gene + 1]; ++cell) {
        out[sample_indices[cell]] += values[cell];
    }
}

void keep_cells(Expression& cells, const std::vector<bool>& genes, const std::vector<bool>& samples) {
    std::vector<std::int32_t> places(samples.size());
    for (std::int32_t sample = 0, kept = 0; sample < std::ssize(samples); ++sample)
        places[sample] = samples[sample] ? kept++ : -1;
    const bool is_sparse = cells.is_sparse();
    std::vector<std::int64_t> starts = {0};
    std::int64_t stored = 0;
    for (std::size_t gene = 0; gene < genes.size(); ++gene) {
        if (!genes[gene]) continue;
        const std::int64_t begin = is_sparse ? cells.gene_starts[gene] : gene * samples.size();
        const std::int64_t end = is_sparse ? cells.gene_starts[gene + 1] : begin + samples.size();
        for (std::int64_t cell = begin; cell < end; ++cell) {
            const std::int32_t place = places[is_sparse ? cells.sample_indices[cell] : cell - begin];
            if (place < 0) continue;
            if (is_sparse) cells.sample_indices[stored] = place;
            cells.values[stored++] = cells.values[cell];
        }
        starts.push_back(stored);
    }
    cells.values.resize(stored);
    if (is_sparse) {
        cells.gene_starts = std::move(starts);
        cells.sample_indices.resize(stored);
    }
    keep_flagged(cells.genes, genes);
    keep_flagged(cells.aliases, genes);
    keep_flagged(cells.samples, samples);
}

}  // namespace rewired
