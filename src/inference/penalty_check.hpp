#pragma once

#include <functional>

#include "inference/penalty_path.hpp"

namespace rewired {

/// The groups of the permutation with that number.
using PermutedGroups = std::function<Groups(int)>;

/// The least size of a difference at `chosen` that permuted labels do not give as well. It is infinite if the whole
/// selection does not stand out from theirs.
///
/// Subsamples also agree on an edge that is strong in both groups and was merely fitted differently, so stability
/// alone cannot tell.
double least_unpermuted_difference(const Method& method, const Problem& problem, const PathPoint& chosen,
                                   const PermutedGroups& permuted);

}  // namespace rewired
