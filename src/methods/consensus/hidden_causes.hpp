#pragma once

#include <vector>

#include "methods/modules/pooled_scores.hpp"
#include "study/groups.hpp"

namespace rewired::consensus {

/// The unmeasured causes that many genes follow, such as cell types and batches: a column of gene weights for each.
///
/// They are the principal components of the pooled groups, less the directions that a few genes stand for as well. So
/// a hub and its targets are no hidden cause. `related` has each gene's likeliest neighbours.
Samples find_hidden_causes(const Groups& groups, const PooledScores& pooled,
                           const std::vector<std::vector<int>>& related);

/// Regresses the causes out of each gene and standardises it again. Returns the standard deviations that were left.
Eigen::VectorXf remove_causes(Samples& values, const Samples& causes);

/// The same within each group, with what that does to its spreads and its effective size.
Groups without_causes(const Groups& groups, const Samples& causes);

}  // namespace rewired::consensus
