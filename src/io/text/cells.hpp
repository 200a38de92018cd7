#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace rewired {

/// With U+FFFD for each byte that is not UTF-8.
std::string valid_utf8(std::string_view bytes);

/// A cell as a name: valid UTF-8 with plain spaces only inside it, and without the apostrophe that guards a formula.
std::string as_name(std::string_view cell);

/// A cell in quotes, cut short for a message.
std::string shown(std::string_view cell);

/// As `is_missing_label`, and words such as None that are a fair label but no number.
bool is_missing_value(std::string_view cell);

/// The number that is the whole cell. It may be infinite.
std::optional<double> as_number(std::string_view cell, char decimal_mark = '.');

bool is_digits(std::string_view cell);

/// Meant as a number, although perhaps in a form that is refused, such as 1,234.5 or (12).
bool resembles_number(std::string_view cell);

/// What a spreadsheet makes of SEPT2 or MARCH1, such as 2-Sep or 2020-03-01.
bool resembles_date(std::string_view name);

}  // namespace rewired
