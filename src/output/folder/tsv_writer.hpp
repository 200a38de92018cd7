#pragma once

#include <string>

#include "rewired/table.hpp"

namespace rewired {

/// A table as tab-separated text, with six significant digits and `NA` for missing numbers. Text that a spreadsheet
/// would run as a formula, or that starts with an apostrophe, gets a leading apostrophe. Text with a tab, a line end,
/// a double quote or a space at either end is quoted as in CSV.
std::string tsv_text(const Table& table);

/// Appends a number with six significant digits, as `%g` does.
void append_number(std::string& out, double number);

/// Appends one text cell, as `tsv_text` writes it.
void append_tsv_text(std::string& out, std::string_view text);

}  // namespace rewired
