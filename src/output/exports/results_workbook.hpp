#pragma once

#include <string>

#include "rewired/results.hpp"

namespace rewired {

/// The bytes of results.xlsx: a sheet for each table outside `data/`, and one that says what was cut.
std::string results_workbook(const Results& results);

}  // namespace rewired
