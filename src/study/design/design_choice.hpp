#pragma once

#include <string>
#include <vector>

#include "study/matching/sample_choice.hpp"

namespace rewired {

/// A design, with what is needed only until the columns are pooled.
struct StudyPlan {
    Design design;
    Labels is_case;
    GroupRows groups;
    /// The user's covariates as numbers, with an indicator for each level of a factor.
    Matrix covariates;
    /// Each sample's group, batch and cluster. Each such part may have its own spread.
    std::vector<int> parts;
    /// How labels are permuted, to follow "labels are exchangeable".
    std::string permuting;
};

/// Codes the covariates and works out how labels may be permuted. Refuses a design that leaves nothing to compare.
StudyPlan plan_study(const DesignColumns& columns, const Labels& is_case, std::vector<std::string>& notes);

/// Has `covariate` removed from each group of every labelling.
void add_covariate(StudyPlan& plan, const Vector& covariate);

/// Lets only samples of like depth trade labels, so that what depth does to correlations stays in every permutation.
void stratify_by_depth(StudyPlan& plan, const Vector& depth, std::vector<std::string>& notes);

}  // namespace rewired
