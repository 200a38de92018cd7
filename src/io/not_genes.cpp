#include "io/not_genes.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "io/matrix_shape.hpp"
#include "io/text/cells.hpp"
#include "io/text/text_table.hpp"
#include "io/text/vocabulary.hpp"

namespace rewired {

void use_gene_annotations(GivenMatrix& matrix, ReadingLog& log) {
    Expression& cells = matrix.cells;
    const SampleTable& table = matrix.row_annotations;
    for (std::size_t c = 0; c < table.columns.size(); ++c) {
        const Cells& column = table.columns[c];
        const bool is_symbols = kind_of_heading(table.column_names[c]) == Heading::gene_symbol;
        if (is_symbols && cells.aliases.empty() && column != cells.genes) cells.aliases = column;
        if (std::ranges::none_of(column, is_gene_type)) continue;
        std::vector<bool> is_gene;
        for (const std::string& type : column) is_gene.push_back(type.empty() || is_gene_type(type));
        const auto other = std::ranges::find(is_gene, false);
        if (other == is_gene.end()) continue;
        log.notes.push_back(fmt::format("Left out {} of {} of other types than Gene Expression, such as {}.",
                                        count_of(std::ranges::count(is_gene, false), "feature"), cells.origin,
                                        shown(column[other - is_gene.begin()])));
        keep_genes(matrix, is_gene);
    }
}

void drop_ignored(GivenMatrix& matrix, SampleTable& samples, const Options& options, ReadingLog& log) {
    if (options.ignore.empty()) return;
    const std::unordered_set<std::string_view> ignored(options.ignore.begin(), options.ignore.end());
    std::unordered_set<std::string> found = {"none"};
    Cells dropped;
    const auto kept_of = [&](const Cells& names) {
        std::vector<bool> keep;
        for (const std::string& name : names) {
            keep.push_back(!ignored.contains(name));
            if (!keep.back() && found.insert(name).second) dropped.push_back(name);
        }
        return keep;
    };
    keep_genes(matrix, kept_of(matrix.cells.genes));
    const std::vector<bool> kept_samples = kept_of(matrix.cells.samples);
    keep_samples(matrix, kept_samples);
    keep_rows(samples, kept_samples);
    for (const std::string& name : options.ignore) {
        if (found.contains(name) || is_among(name, samples.column_names) ||
            is_among(name, matrix.row_annotations.column_names))
            continue;
        refuse("--ignore names {}, which is no row or column of {}. Spell it as the file does.", shown(name),
               matrix.cells.origin);
    }
    if (!dropped.empty()) log.notes.push_back(fmt::format("Left out {}, as --ignore says.", examples(dropped)));
    check_structure(matrix.cells);
}

void drop_totals(GivenMatrix& matrix, ReadingLog& log) {
    constexpr std::size_t fewest = 8, most_samples = 16, ends = 3;
    const Expression& cells = matrix.cells;
    const std::size_t genes = cells.genes.size(), samples = cells.samples.size(),
                      tried = std::min(samples, most_samples);
    if (cells.is_sparse() || genes < fewest || samples < fewest) return;
    std::vector<double> sums(tried);
    for (std::size_t gene = 0; gene < genes; ++gene) {
        for (std::size_t k = 0; k < tried; ++k) {
            if (const double value = cells.values[gene * samples + k]; !std::isnan(value)) sums[k] += value;
        }
    }
    const auto is_share = [&](std::size_t gene, double share) {
        const std::span row(&cells.values[gene * samples], tried);
        const auto [least, most] = std::ranges::minmax(row);
        // Rounding is allowed for, but a row that hardly varies must not pass for a mean that hardly does.
        const double tolerance = share < 0.5 ? (most - least) / 20 : 1e-4 * std::abs(most);
        return std::ranges::equal(row, sums,
                                  [&](double value, double sum) { return std::abs(value - share * sum) < tolerance; });
    };
    for (std::size_t gene = 0; gene < genes; ++gene) {
        const bool is_sum = is_share(gene, 0.5), is_at_end = gene < ends || gene + ends >= genes;
        if (!is_sum && !(is_at_end && bare_word(cells.genes[gene]).find_first_of("0123456789") == std::string::npos &&
                         is_share(gene, 1.0 / genes)))
            continue;
        log.notes.push_back(fmt::format("Left out {} of {}, which is the {} of the genes.", shown(cells.genes[gene]),
                                        cells.origin, is_sum ? "sum" : "mean"));
        std::vector keep(genes, true);
        keep[gene] = false;
        keep_genes(matrix, keep);
        return;
    }
}

void drop_ungrouped(GivenMatrix& matrix, SampleTable& samples, const Options& options, ReadingLog& log) {
    const auto heading = std::ranges::find(samples.column_names, options.group);
    if (heading == samples.column_names.end() || !options.trait.empty()) return;
    std::vector<bool> keep;
    Cells dropped;
    for (const std::string& group : samples.columns[heading - samples.column_names.begin()]) {
        if (group.empty()) dropped.push_back(matrix.cells.samples[keep.size()]);
        keep.push_back(!group.empty());
    }
    if (dropped.empty() || 2 * dropped.size() > keep.size()) return;
    log.notes.push_back(fmt::format("Left out {} of {}, for want of a group.", examples(dropped), matrix.cells.origin));
    keep_samples(matrix, keep);
    keep_rows(samples, keep);
}

}  // namespace rewired
