#include "io/matrix_shape.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>
#include <utility>

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "base/progress.hpp"
#include "base/text.hpp"
#include "io/limits.hpp"
#include "io/text/cells.hpp"

namespace rewired {
namespace {

/// Fills a sparse matrix by a counting sort. `visit(use, is_last_pass)` calls `use` with each entry.
template <typename Visit>
void sort_into_rows(Expression& cells, const Visit& visit) {
    std::vector<std::int64_t>& starts = cells.gene_starts;
    starts.assign(cells.genes.size() + 1, 0);
    visit([&](const StoredCell& entry) { ++starts[entry.row + 1]; }, false);
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    allocate_values(cells, starts.back());
    cells.sample_indices.resize(starts.back());
    std::vector<std::int64_t> next = starts;
    const auto place = [&](const StoredCell& entry) {
        const std::int64_t cell = next[entry.row]++;
        cells.values[cell] = entry.value;
        cells.sample_indices[cell] = entry.column;
    };
    visit(place, true);
}

void transpose_sparse(const Expression& from, Expression& to) {
    sort_into_rows(to, [&](const auto& use, bool) {
        for (std::int32_t row = 0; row < to.samples.size(); ++row) {
            check_cancelled();
            for (std::int64_t cell = from.gene_starts[row]; cell < from.gene_starts[row + 1]; ++cell) {
                use(StoredCell{from.sample_indices[cell], row, from.values[cell]});
            }
        }
    });
}

void transpose_dense(const Expression& from, Expression& to) {
    const std::size_t rows = to.genes.size(), columns = to.samples.size();
    allocate_values(to, rows * columns);
    parallel_blocks(rows, 32, [&](std::size_t begin, std::size_t end) {
        for (std::size_t column = 0; column < columns; ++column) {
            for (std::size_t row = begin; row < end; ++row)
                to.values[row * columns + column] = from.values[column * rows + row];
        }
    });
}

bool has_sound_indices(const Expression& cells) {
    const auto& starts = cells.gene_starts;
    const auto is_inside = [&](std::int32_t index) { return index >= 0 && index < std::ssize(cells.samples); };
    return starts.size() == cells.genes.size() + 1 && starts.front() == 0 && std::ranges::is_sorted(starts) &&
           starts.back() == std::ssize(cells.values) && cells.sample_indices.size() == cells.values.size() &&
           std::ranges::all_of(cells.sample_indices, is_inside);
}

}  // namespace

void allocate_values(Expression& cells, std::size_t count) {
    check_memory(cells.origin, 1.0 * sizeof(double) * count);
    cells.values.reserve(count);
#ifdef MADV_POPULATE_WRITE
    // Taking fresh pages one fault at a time, on one thread, costs about as much as parsing the numbers.
    constexpr std::size_t stretch = 2 << 20;
    void* start = cells.values.data();
    std::size_t bytes = count * sizeof(double);
    if (std::align(stretch, stretch, start, bytes) != nullptr) {
        parallel_for(bytes / stretch, [&](std::size_t k) {
            madvise(static_cast<char*>(start) + k * stretch, stretch, MADV_POPULATE_WRITE);
        });
    }
#endif
    cells.values.resize(count);
}

void store_entries(Expression& cells, std::vector<std::vector<StoredCell>> blocks) {
    sort_into_rows(cells, [&](const auto& use, bool is_last_pass) {
        for (std::vector<StoredCell>& block : blocks) {
            check_cancelled();
            std::ranges::for_each(block, use);
            if (is_last_pass) std::vector<StoredCell>().swap(block);
        }
    });
}

void transpose(GivenMatrix& matrix) {
    Expression& from = matrix.cells;
    check_memory(from.origin, 2.0 * sizeof(double) * from.values.size());
    Expression to{.origin = from.origin, .genes = std::move(from.samples), .samples = std::move(from.genes)};
    (from.is_sparse() ? transpose_sparse : transpose_dense)(from, to);
    from = std::move(to);
    std::swap(matrix.row_annotations, matrix.column_annotations);
}

void keep_sparse_genes(Expression& cells, const std::vector<bool>& keep) {
    std::size_t genes = 0;
    std::int64_t stored = 0, begin = 0;
    for (std::size_t gene = 0; gene < keep.size(); ++gene) {
        const std::int64_t end = cells.gene_starts[gene + 1];
        for (std::int64_t cell = std::exchange(begin, end); keep[gene] && cell < end; ++cell, ++stored) {
            cells.values[stored] = cells.values[cell];
            cells.sample_indices[stored] = cells.sample_indices[cell];
        }
        if (!keep[gene]) continue;
        cells.genes[genes].swap(cells.genes[gene]);
        if (!cells.aliases.empty()) cells.aliases[genes].swap(cells.aliases[gene]);
        cells.gene_starts[++genes] = stored;
    }
    cells.genes.resize(genes);
    if (!cells.aliases.empty()) cells.aliases.resize(genes);
    cells.gene_starts.resize(genes + 1);
    cells.values.resize(stored);
    cells.sample_indices.resize(stored);
}

void check_structure(const Expression& cells) {
    const std::size_t rows = cells.genes.size(), columns = cells.samples.size();
    check_shape(cells.origin, rows, columns);
    if (rows == 0 || columns == 0) {
        refuse("{} has {} and {}. Give a matrix with named rows and columns.", cells.origin,
               count_of(rows, "named row"), count_of(columns, "named column"));
    }
    const bool values_fit = cells.is_sparse() ? has_sound_indices(cells) : cells.values.size() == rows * columns;
    if (!values_fit || (!cells.aliases.empty() && cells.aliases.size() != rows)) {
        refuse("{} is damaged: its values do not fit its {} and {}. Export it again.", cells.origin,
               count_of(rows, "row name"), count_of(columns, "column name"));
    }
}

void check_finite(const Expression& cells) {
    const auto infinite = std::ranges::find_if(cells.values, [](double value) { return std::isinf(value); });
    if (infinite == cells.values.end()) return;
    const std::size_t cell = infinite - cells.values.begin();
    refuse_infinite(fmt::format("{}, gene {}, sample {}", cells.origin, shown(cells.genes[cells.gene_of(cell)]),
                                shown(cells.samples[cells.sample_of(cell)])),
                    *infinite);
}

void refuse_infinite(std::string_view place, double value) {
    refuse("{}: the value is infinite, most likely from {}, or write NA there.", place,
           value < 0 ? "the logarithm of zero. Give the counts themselves, take log(x + 1)"
                     : "a division by zero. Give the values from before that step");
}

}  // namespace rewired
