#pragma once

#include <span>
#include <vector>

#include "inference/relabellings.hpp"
#include "study/edge_space.hpp"

namespace rewired {

/// Fewer targets than this are left to their edges.
inline constexpr int fewest_targets = 5;

struct RegulonChange {
    int regulator = 0;
    int targets = 0;
    /// The mean correlation of the regulator with its targets, each with its sign and weight.
    std::vector<double> in_groups{};
    double score = missing;
    double p_value = missing;
};

struct RegulonChanges {
    std::vector<RegulonChange> each;
    /// The top score of the real labelling, and then of each permutation. Empty if nothing was tested.
    std::vector<double> top_scores;
};

/// Pooled groups on the scale that they share.
struct ScaledGroups {
    PooledScores pooled;
    /// Each gene's standard deviation, in a column for each group.
    Samples spreads;
};

/// Whether each regulator's grip on its targets differs among the groups. `edges` are sorted by source.
///
/// A change counts only as far as the covariance, which noise leaves alone, and the slope, which the regulator's spread
/// leaves alone, confirm it; both as the groups are and without their hidden causes. And the targets must have changed
/// more than other genes did.
RegulonChanges test_regulons(const ScaledGroups& groups, const ScaledGroups& without_causes,
                             const PermutationScheme& scheme, std::span<const KnownEdge> edges);

}  // namespace rewired
