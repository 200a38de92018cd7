#pragma once

#include <string>
#include <vector>

#include "rewired/options.hpp"
#include "study/design/covariates.hpp"

namespace rewired {

/// The condition that the options ask for, over all rows of the sample table.
struct ConditionChoice {
    static constexpr int other_group = -1;
    static constexpr int unknown = -2;

    /// A row's group may also be one of the two above. A trait has no groups yet, so its known rows are in group 0.
    Condition condition;
    /// The user named no group, so one that is too small is left out and not refused.
    bool takes_all_groups = false;
};

/// Reads --case and --control, --groups or --trait against the column that they refer to.
ConditionChoice choose_condition(const SampleColumn& column, const std::string& origin, const Options& options,
                                 std::vector<std::string>& notes);

}  // namespace rewired
