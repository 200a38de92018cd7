#pragma once

#include <vector>

#include "study/design/adjustment.hpp"
#include "study/design/design.hpp"

namespace rewired {

/// The share of an independent sample that each of a group's samples is worth to a correlation. `scores` has a row for
/// each of `rows`, and standardised columns, from which `adjustment` has been removed.
double sample_worth(const Samples& scores, const Design& design, const std::vector<int>& rows,
                    const Adjustment& adjustment);

}  // namespace rewired
