#pragma once

#include <string>
#include <vector>

#include "methods/modules/pooled_scores.hpp"
#include "rewired/table.hpp"

namespace rewired {

struct Tracked {
    /// Empty if the score follows no column.
    std::string column{};
    /// Of the score's variance within the groups that the column explains, beyond what chance would.
    double share = missing;
};

/// For each column of `scores`, the column of `samples` that it follows best within the groups, if it follows that
/// closely and beyond doubt. `samples` has a row for each sample of the cohort.
std::vector<Tracked> tracked_columns(const PooledScores& pooled, const Samples& scores, const Table& samples);

}  // namespace rewired
