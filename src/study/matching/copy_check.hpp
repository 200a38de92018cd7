#pragma once

#include <string>
#include <vector>

#include "study/comparison.hpp"
#include "study/prepare/measurements.hpp"

namespace rewired {

/// Copies of a sample are not independent, and make false edges as repeated donors do. Notes any within a group, and
/// refuses if they are a tenth of the samples.
void check_for_copies(const Measurements& matrix, const Comparison& comparison, std::vector<std::string>& notes);

}  // namespace rewired
