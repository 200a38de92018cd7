#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "rewired/read.hpp"

namespace rewired {

/// One stored cell of a sparse matrix.
struct StoredCell {
    std::int32_t row;
    std::int32_t column;
    double value;
};

/// Sizes `cells.values`, if there is memory for it.
void allocate_values(Expression& cells, std::size_t count);

/// Makes a named matrix sparse with these entries, which must lie within it.
void store_entries(Expression& cells, std::vector<std::vector<StoredCell>> blocks);

/// Swaps rows and columns, with their names and annotations. The aliases are dropped.
void transpose(GivenMatrix& matrix);

/// Each keeps the flagged lines, with their annotations, and makes no copy.
void keep_genes(GivenMatrix& matrix, const std::vector<bool>& keep);
void keep_samples(GivenMatrix& matrix, const std::vector<bool>& keep);
void keep_rows(SampleTable& table, const std::vector<bool>& keep);

/// Compressed columns, which need not be in memory: each function gives the rows or values of a range of stored cells.
struct StoredColumns {
    std::span<const std::int64_t> starts;
    std::size_t cells = 0;
    std::function<std::span<const std::int32_t>(std::size_t begin, std::size_t count)> rows;
    std::function<std::span<const double>(std::size_t begin, std::size_t count)> values;
};

/// Fills a named matrix from them, a block at a time, so that no second copy is ever held.
void store_columns(Expression& cells, const StoredColumns& columns);

/// Refuses a matrix whose parts do not fit together. The other functions rely on it.
void check_structure(const Expression& cells);

/// Refuses a matrix that has an infinite value.
void check_finite(const Expression& cells);

[[noreturn]] void refuse_infinite(std::string_view place, double value);

}  // namespace rewired
