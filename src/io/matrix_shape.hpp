#pragma once

#include <cstddef>
#include <cstdint>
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

/// Keeps the flagged genes of a sparse matrix.
void keep_sparse_genes(Expression& cells, const std::vector<bool>& keep);

/// Refuses a matrix whose parts do not fit together. The other functions rely on it.
void check_structure(const Expression& cells);

/// Refuses a matrix that has an infinite value.
void check_finite(const Expression& cells);

[[noreturn]] void refuse_infinite(std::string_view place, double value);

}  // namespace rewired
