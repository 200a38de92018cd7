#pragma once

#include <cstddef>
#include <vector>

#include "rewired/table.hpp"

namespace rewired {

/// The column `selected`. In a table without one, no row is selected.
Flags selected_flags(const Table& table);

/// The selected rows and the first `others` of the rest, in the table's order. Beyond `most` rows, the last go,
/// starting with those that are not selected.
std::vector<std::size_t> leading_rows(const Table& table, std::size_t others, std::size_t most);

/// These rows, with empty text in place of the NA of a missing label.
Table excerpt_of(const Table& table, const std::vector<std::size_t>& rows);

}  // namespace rewired
