#pragma once

#include <string>
#include <vector>

#include "study/design/adjustment.hpp"
#include "study/design/covariates.hpp"
#include "study/design/design.hpp"
#include "study/plan.hpp"

namespace rewired {

/// A comparison's design, with what is needed only until the columns are pooled.
struct Setting {
    Condition condition;
    Design design;
    GroupRows groups;
    /// What is made alike in coverage, floors and gaps: the groups, or for a trait narrower ranges of it.
    GroupRows bands;
    /// The user's covariates as numbers, with an indicator for each level of a factor, but for `design.batches`.
    Matrix covariates;
    /// Each sample's group, batch and cluster. Each such part may have its own spread.
    std::vector<int> parts;

    [[nodiscard]] Index samples() const { return std::ssize(condition.groups); }
};

/// Codes the covariates and works out how labels may be permuted, and enters both in the plan. Refuses a design that
/// leaves nothing to compare.
Setting choose_design(const DesignColumns& columns, const Condition& condition, Plan& plan,
                      std::vector<std::string>& notes);

/// Removes what the groups, the donors, the covariates and the trait do to a gene's level, all fitted together.
Adjustment level_adjustment(const Setting& setting);

/// Has these columns removed from each group of every labelling.
void add_covariate(Setting& setting, Matrix terms);

/// Makes one unit of each of these pairs of samples.
void tie_samples(Setting& setting, const std::vector<std::pair<int, int>>& pairs);

/// Lets only samples of like depth trade labels, so that what depth does to correlations stays in every permutation.
/// Returns false if the groups' depths overlap too little for that.
bool stratify_by_depth(Setting& setting, const Vector& depth, Plan& plan);

}  // namespace rewired
