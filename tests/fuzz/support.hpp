#pragma once

#include <filesystem>
#include <source_location>
#include <string>
#include <string_view>
#include <vector>

#include "io/source.hpp"

namespace rewired::fuzz {

/// Throws an exception that is not a refusal.
void require(bool promise, std::source_location place = std::source_location::current());
void require_utf8(const std::vector<std::string>& texts);

/// Removes and returns what comes before the next separator.
std::string_view take_until(char separator, std::string_view& rest);

/// Cuts the input into files at its form feeds. Each has a block of its own, so that reading past its end shows.
std::vector<Source> cut_into_files(std::string_view input, std::size_t count);

/// An empty folder, which is removed when the process ends.
std::filesystem::path fresh_folder();

/// Joins the parts, and checks what the analysis relies on.
Study checked_study(StudyParts parts);

}  // namespace rewired::fuzz
