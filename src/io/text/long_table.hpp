#pragma once

#include "io/text/column_table.hpp"
#include "io/text/layout_hints.hpp"
#include "rewired/read.hpp"

namespace rewired {

/// The matrix of a table that has a row for each gene and sample, or nothing if the table is of another kind.
std::optional<GivenMatrix> read_long_table(const ColumnTable& table, char delimiter, const LayoutHints& hints,
                                           ReadingLog& log);

/// Reads a table or sheet, whether it is long or wide.
GivenMatrix read_table_matrix(const TextTable& table, const LayoutHints& hints, ReadingLog& log);

/// For input that holds only one kind of value.
void refuse_layer(std::string_view origin, const Options& options);

}  // namespace rewired
