#pragma once

#include <vector>

#include "inference/penalty_check.hpp"
#include "inference/subsample_walk.hpp"
#include "methods/method.hpp"

namespace rewired {

/// Follows the path on the real groups to `--lambda`, to `--edges`, or else to the penalty that the subsamples
/// choose, less what permuted labels give there as well. Fills in each edge's stability if there are subsamples, and
/// adds the table `path`.
Fit fit_penalised(const Method& method, const Problem& problem, const SubsamplePlan& plan,
                  const std::vector<SubsampleSupport>& subsamples, const PermutedGroups& permuted);

}  // namespace rewired
