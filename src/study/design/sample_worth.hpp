#pragma once

#include "study/design/adjustment.hpp"
#include "study/design/design.hpp"
#include "study/groups.hpp"

namespace rewired {

/// The share of an independent sample that each of a group's samples is worth to a correlation. `adjustment` is what
/// has been removed from its values.
double sample_worth(const Group& group, const Design& design, const Adjustment& adjustment);

}  // namespace rewired
