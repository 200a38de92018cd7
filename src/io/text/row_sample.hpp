#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "io/text/text_table.hpp"

namespace rewired {

/// The cells of up to 200 of these records, spread evenly and in order.
std::vector<Cells> sample_rows(const TextTable& table, const std::vector<std::size_t>& records);

/// One column of some rows, with empty cells where a row is too short.
Cells column_of(const std::vector<Cells>& rows, std::size_t column);

enum class Content : std::uint8_t { nothing, numbers, text };

/// What most of a column's cells are, leaving aside the missing ones.
Content content_of(const Cells& cells);
Content content_of_column(const std::vector<Cells>& rows, std::size_t column);

bool holds_numbers(const std::vector<Cells>& rows, std::size_t column);

std::size_t count_distinct(const Cells& cells);

/// Whether most cells are single words that differ from each other.
bool could_be_names(const Cells& cells);

/// Whether the cells count up from 0 or 1, as R's and pandas' row numbers do.
bool counts_rows(const Cells& cells);

}  // namespace rewired
