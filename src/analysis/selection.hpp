#pragma once

#include "results/findings.hpp"

namespace rewired {

/// Fills in each gene's `degree`, `gained` and `lost` from the selected edges.
void count_degrees(Findings& findings);

/// Selects all that has a q-value at the record's rate, and updates what follows from the selection.
void select_at_rate(Findings& findings);

}  // namespace rewired
