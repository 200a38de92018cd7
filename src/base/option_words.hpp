#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// The words that users give to options. Each function throws `InputError` that names the option and the fix.

namespace rewired {

/// Such as a shell variable that was never set leaves.
void refuse_empty(std::string_view argument, const std::vector<std::string>& words);

double number_in_range(std::string_view option, const std::string& word, double least, double most);

std::int64_t whole_number_in_range(std::string_view option, const std::string& word, double least, double most);

/// The choice that the word spells in any letter case, or the word itself if there are no choices.
std::string among_choices(std::string_view option, const std::string& word,
                          const std::vector<std::string_view>& choices);

/// An option's name as Python, R and run.json spell it, with `_` for `-`.
std::string keyword_name(std::string_view option);

}  // namespace rewired
