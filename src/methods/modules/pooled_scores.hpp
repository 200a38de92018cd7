#pragma once

#include <vector>

#include "study/groups.hpp"

namespace rewired {

/// The prepared groups as one matrix, in the order of the cohort, so that nothing computed from `values` alone depends
/// on the labels.
struct PooledScores {
    /// Not multiplied by any weight. In each group, every column has weighted mean 0 and mean square 1, or is zero.
    Samples values;
    /// The sample of the cohort in each row, and its group.
    std::vector<int> rows;
    std::vector<int> groups;
    /// A column for each group, which sums to 1 over its rows and is 0 elsewhere.
    Samples shares;
    /// The effective number of samples of each group.
    std::vector<double> effective;

    [[nodiscard]] Index group_count() const { return shares.cols(); }
    [[nodiscard]] double total_effective() const;
};

/// Beyond this, more cells add nothing that the differences between their donors would not swamp.
inline constexpr Index most_pooled_samples = 20'000;

/// Larger groups give an even spread of their samples, so that there are at most `most_samples` in all.
PooledScores pool_groups(const Groups& groups, Index most_samples = most_pooled_samples);

/// Restores the mean 0 and mean square 1 of each group, after values were rounded or samples left out.
void standardise_groups(PooledScores& pooled);

}  // namespace rewired
