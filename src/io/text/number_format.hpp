#pragma once

#include <optional>

#include "io/text/text_table.hpp"

namespace rewired {

struct NumberFormat {
    char decimal_mark = '.';
    double share_of_zeros = 0;
};

/// Judges from a sample of the values. Refuses a table in which a mark could stand for decimals or for thousands.
NumberFormat find_number_format(const Cells& values, char delimiter, std::string_view origin);

/// A finite number, or NaN for a missing value. Any other cell is for `refuse_cell`.
std::optional<double> cell_value(std::string_view cell, char decimal_mark);

[[noreturn]] void refuse_cell(std::string_view place, std::string_view cell, char decimal_mark);

}  // namespace rewired
