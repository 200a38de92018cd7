#include "io/matrix_shape.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>
#include <utility>

#include "base/fail.hpp"
#include "base/keep.hpp"
#include "base/parallel.hpp"
#include "base/progress.hpp"
#include "base/text.hpp"
#include "io/limits.hpp"
#include "io/text/cells.hpp"

namespace rewired {
namespace {

/// Sizes a list, and has the system provide its pages at once where it can: one fault for each costs as much as
/// parsing.
template <typename Value>
void allocate(std::vector<Value>& values, std::size_t count) {
    values.reserve(count);
#ifdef MADV_POPULATE_WRITE
    constexpr std::size_t stretch = 2 << 20;
    void* start = values.data();
    std::size_t bytes = count * sizeof(Value);
    if (std::align(stretch, stretch, start, bytes) != nullptr) {
        madvise(start, bytes / stretch * stretch, MADV_HUGEPAGE);
        parallel_for(bytes / stretch, [&](std::size_t k) {
            madvise(static_cast<char*>(start) + k * stretch, stretch, MADV_POPULATE_WRITE);
        });
    }
#endif
    values.resize(count);
}

/// The middle step of a counting sort: turns the sizes in `gene_starts` into starts, and makes room for the cells.
std::vector<std::int64_t> make_room(Expression& cells) {
    std::vector<std::int64_t>& starts = cells.gene_starts;
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    check_memory(cells.origin, 1.0 * (sizeof(double) + sizeof(std::int32_t)) * starts.back());
    allocate(cells.values, starts.back());
    allocate(cells.sample_indices, starts.back());
    return starts;
}

[[noreturn]] void refuse_misfit(const Expression& cells) {
    refuse("{} is damaged: its values do not fit its {} and {}. Export it again.", cells.origin,
           count_of(cells.genes.size(), "row name"), count_of(cells.samples.size(), "column name"));
}

void transpose_sparse(const Expression& from, Expression& to) {
    store_columns(
        to, {from.gene_starts, from.values.size(),
             [&](std::size_t begin, std::size_t count) { return std::span(from.sample_indices).subspan(begin, count); },
             [&](std::size_t begin, std::size_t count) { return std::span(from.values).subspan(begin, count); }});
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
    allocate(cells.values, count);
}

void store_entries(Expression& cells, std::vector<std::vector<StoredCell>> blocks) {
    cells.gene_starts.assign(cells.genes.size() + 1, 0);
    for (const std::vector<StoredCell>& block : blocks) {
        for (const StoredCell& entry : block) ++cells.gene_starts[entry.row + 1];
    }
    std::vector<std::int64_t> next = make_room(cells);
    for (std::vector<StoredCell>& block : blocks) {
        check_cancelled();
        for (const StoredCell& entry : std::exchange(block, {})) {
            cells.values[next[entry.row]] = entry.value;
            cells.sample_indices[next[entry.row]++] = entry.column;
        }
    }
}

void store_columns(Expression& cells, const StoredColumns& columns) {
    constexpr std::size_t block = 1 << 20;
    const auto starts = columns.starts;
    check_shape(cells.origin, cells.genes.size(), cells.samples.size());
    if (starts.size() != cells.samples.size() + 1 || starts.front() != 0 || starts.back() != columns.cells ||
        !std::ranges::is_sorted(starts))
        refuse_misfit(cells);
    check_memory(cells.origin, 1.0 * (sizeof(double) + sizeof(std::int32_t)) * columns.cells);
    const std::size_t genes = cells.genes.size();
    cells.gene_starts.assign(genes + 1, 0);
    for (std::size_t begin = 0; begin < columns.cells; begin += block) {
        check_cancelled();
        for (const std::uint32_t row : columns.rows(begin, std::min(block, columns.cells - begin))) {
            if (row >= genes) refuse_misfit(cells);
            ++cells.gene_starts[row + std::size_t{1}];
        }
    }
    std::vector<std::int64_t> next = make_room(cells);
    std::int32_t column = 0;
    for (std::size_t begin = 0; begin < columns.cells; begin += block) {
        check_cancelled();
        const std::size_t count = std::min(block, columns.cells - begin);
        const auto rows = columns.rows(begin, count);
        const auto values = columns.values(begin, count);
        for (std::size_t k = 0; k < count; ++k) {
            while (starts[column + 1] <= begin + k) ++column;
            const std::uint32_t row = rows[k];
            // A file that changes between the two passes must not lead us outside the lists.
            if (row >= genes || next[row] >= columns.cells) refuse_misfit(cells);
            const std::int64_t cell = next[row]++;
            cells.values[cell] = values[k];
            cells.sample_indices[cell] = column;
        }
    }
}

void transpose(GivenMatrix& matrix) {
    Expression& from = matrix.cells;
    check_memory(from.origin, 2.0 * sizeof(double) * from.values.size());
    Expression to{.origin = from.origin, .genes = std::move(from.samples), .samples = std::move(from.genes)};
    (from.is_sparse() ? transpose_sparse : transpose_dense)(from, to);
    from = std::move(to);
    std::swap(matrix.row_annotations, matrix.column_annotations);
}

void keep_genes(GivenMatrix& matrix, const std::vector<bool>& keep) {
    if (std::ranges::count(keep, false) == 0) return;
    keep_cells(matrix.cells, keep, std::vector(matrix.cells.samples.size(), true));
    keep_rows(matrix.row_annotations, keep);
}

void keep_samples(GivenMatrix& matrix, const std::vector<bool>& keep) {
    if (std::ranges::count(keep, false) == 0) return;
    keep_cells(matrix.cells, std::vector(matrix.cells.genes.size(), true), keep);
    keep_rows(matrix.column_annotations, keep);
}

void keep_rows(SampleTable& table, const std::vector<bool>& keep) {
    for (std::vector<std::string>& column : table.columns) keep_flagged(column, keep);
}

void check_structure(const Expression& cells) {
    const std::size_t rows = cells.genes.size(), columns = cells.samples.size();
    check_shape(cells.origin, rows, columns);
    if (rows == 0 || columns == 0) {
        refuse("{} has {} and {}. Give a matrix with named rows and columns.", cells.origin,
               count_of(rows, "named row"), count_of(columns, "named column"));
    }
    const bool values_fit = cells.is_sparse() ? has_sound_indices(cells) : cells.values.size() == rows * columns;
    if (!values_fit || (!cells.aliases.empty() && cells.aliases.size() != rows)) refuse_misfit(cells);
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
