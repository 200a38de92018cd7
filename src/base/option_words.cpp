#include "base/option_words.hpp"

#include <fast_float/fast_float.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "base/fail.hpp"
#include "base/text.hpp"

namespace rewired {

void refuse_empty(std::string_view argument, const std::vector<std::string>& words) {
    for (const std::string& word : words) {
        if (word.find_first_not_of(" \t,") == std::string::npos)
            refuse("{} is empty. Give it a value, or leave it out.", argument);
    }
}

double number_in_range(std::string_view option, const std::string& word, double least, double most) {
    double value = 0;
    const auto [end, error] = fast_float::from_chars(word.data(), word.data() + word.size(), value);
    if (error != std::errc() || end != word.data() + word.size() || !(value >= least && value <= most)) {
        refuse("--{} is '{}'. Give a number from {:g} to {:g}.", option, word, least, most);
    }
    return value;
}

std::int64_t whole_number_in_range(std::string_view option, const std::string& word, double least, double most) {
    const double number = number_in_range(option, word, least, most);
    if (number != std::floor(number)) refuse("--{} is '{}'. Give a whole number.", option, word);
    return static_cast<std::int64_t>(number);
}

std::string among_choices(std::string_view option, const std::string& word,
                          const std::vector<std::string_view>& choices) {
    if (choices.empty()) return word;
    std::string choice = lower_case(word);
    if (std::ranges::count(choices, choice) == 0) {
        refuse("--{} is '{}'. Choose from: {}.", option, word, fmt::join(choices, ", "));
    }
    return choice;
}

std::string keyword_name(std::string_view option) {
    std::string name(option);
    std::ranges::replace(name, '-', '_');
    return name;
}

}  // namespace rewired
