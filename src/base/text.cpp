#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace rewired {

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
    }
    return lower;
}

bool is_any_word(std::string_view cell, std::initializer_list<std::string_view> words) {
    constexpr std::size_t longest_word = 16;
    return cell.size() <= longest_word && std::ranges::count(words, lower_case(cell)) > 0;
}

bool is_missing_label(std::string_view cell) {
    return cell.empty() || cell == "NULL" || is_any_word(cell, {"na", "n/a", "nan", "#n/a", "<na>", "[not available]"});
}

std::string examples(const std::vector<std::string>& names, std::size_t most) {
    const std::size_t shown = std::min(most, names.size());
    std::string text;
    for (std::size_t k = 0; k < shown; ++k) {
        if (k > 0) text += k + 1 == names.size() ? " and " : ", ";
        text += names[k];
    }
    if (shown < names.size()) text += fmt::format(" and {} more", count_of(std::ssize(names) - shown, ""));
    return text;
}

std::string count_of(std::int64_t count, std::string_view noun) {
    std::string digits = std::to_string(count);
    for (auto place = std::ssize(digits) - 3; place > 0; place -= 3) digits.insert(place, ",");
    return noun.empty() ? digits : fmt::format("{} {}{}", digits, noun, count == 1 ? "" : "s");
}

}  // namespace rewired
