#pragma once

#include <vector>

#include "inference/relabellings.hpp"

namespace rewired {

struct SetChange {
    /// The coherence of the set in each group.
    std::vector<double> in_groups{};
    double score = missing;
    /// For "its genes go together as closely in every group".
    double p_value = missing;
    /// For "it did not change, or by no greater a share of its coherence than random sets of its size did".
    double competitive_p_value = missing;
};

/// Each set is a list of at least two columns of `pooled`, or empty to be passed over. Beside the results, the memory
/// does not grow with their number.
std::vector<SetChange> test_set_coherence(const PooledScores& pooled, const PermutationScheme& scheme,
                                          const std::vector<std::vector<int>>& sets);

}  // namespace rewired
