#pragma once

#include <string>

#include "rewired/results.hpp"

namespace rewired {

/// What the report's scripts draw, as JSON. Each part has a budget of bytes, so the page stays under 10 MB.
std::string page_data(const Results& results);

}  // namespace rewired
