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

/// Whether each regulator's grip on its targets differs among the groups. `edges` are sorted by source, and `spreads`
/// has each gene's standard deviation in a column for each group.
///
/// A change counts only as far as three things confirm it: the covariance, which noise leaves alone; the slope, which
/// the regulator's spread leaves alone; and the comparison with other genes, which a batch moves as much as the targets.
RegulonChanges test_regulons(const PooledScores& pooled, const Samples& spreads, const PermutationScheme& scheme,
                             std::span<const KnownEdge> edges);

}  // namespace rewired
