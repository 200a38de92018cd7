#pragma once

#include "study/design/design.hpp"

namespace rewired {

/// A gene's lowest value if that is tied, and otherwise minus infinity.
double floor_of(const Vector& values);

/// Zeros weaken a gene's correlations, so a gene with more zeros in one group would look rewired. This ties the same
/// share of lowest values in the other groups, which weakens all alike.
void share_floor(Vector& values, const GroupRows& groups);

}  // namespace rewired
