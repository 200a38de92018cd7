#pragma once

#include "results/findings.hpp"

namespace rewired {

/// Fills in each gene's `degree`, `gained` and `lost` from the selected edges.
void count_degrees(Findings& findings);

}  // namespace rewired
