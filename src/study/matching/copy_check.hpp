#pragma once

#include <string>
#include <vector>

#include "study/design/design.hpp"
#include "study/prepare/measurements.hpp"

namespace rewired {

/// Copies of a sample are not independent, and make false edges as repeated donors do. Notes any within a group, and
/// refuses if they are a tenth of the samples.
void check_for_copies(const Measurements& matrix, const std::vector<std::string>& samples, const Labels& is_case,
                      std::vector<std::string>& notes);

}  // namespace rewired
