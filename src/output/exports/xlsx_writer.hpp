#pragma once

#include <string>
#include <vector>

#include "rewired/table.hpp"

namespace rewired {

/// Excel's limit, less the header.
inline constexpr std::size_t most_sheet_rows = 1'048'575;

struct SheetToWrite {
    /// At most 31 letters, digits and underscores.
    std::string name;
    /// At most `most_sheet_rows` rows.
    Table table;
};

/// An Excel workbook in which text is never taken for a date, number or formula. Missing numbers are empty cells.
std::string xlsx_bytes(const std::vector<SheetToWrite>& sheets);

}  // namespace rewired
