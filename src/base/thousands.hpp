#pragma once

#include <string_view>

namespace rewired {

/// Whether the mark in this number could separate thousands, as in 1,234 but not in 0,123 or 12,34.
inline bool could_mark_thousands(std::string_view number, char mark) {
    constexpr std::string_view digits = "0123456789";
    if (number.starts_with('-')) number.remove_prefix(1);
    const std::size_t place = number.find_first_not_of(digits);
    return place >= 1 && place <= 3 && number[0] != '0' && number[place] == mark && number.size() == place + 4 &&
           number.find_last_not_of(digits) == place;
}

}  // namespace rewired
