#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "inference/relabellings.hpp"
#include "methods/modules/common_scale.hpp"

namespace rewired {

/// What every test of modules reads.
struct ModuleProblem {
    const PooledScores& pooled;
    const Modules& modules;
    const CommonScale& scale;
    const PermutationScheme& scheme;
    const Relabellings& relabellings;
    /// Of the pooled samples.
    Samples scores;

    /// The z-score of `estimate(group)` along the pattern in which a relation differs among the groups.
    template <typename Estimator>
    [[nodiscard]] double z_of(std::span<const double> pattern, Estimator estimate) const {
        thread_local std::vector<Estimate> estimates;
        estimates.clear();
        for (Index group = 0; group < pooled.group_count(); ++group) estimates.push_back(estimate(group));
        return z_along(estimates, pattern, pooled.effective);
    }
};

/// The change in a module's coherence, or in the correlation of two modules.
struct ModuleChange {
    int first = 0;
    int second = 0;
    std::vector<double> in_groups;
    /// The z-score of the change, and as much of it as the common scale confirms.
    double plain_score = 0;
    double score = 0;
    double p_value = missing;
    double q_value = missing;
};

/// The change is large, and the common scale shows next to none of it.
inline bool is_explained(double plain_score, double score) {
    return plain_score >= 3 && score < std::min(2.0, plain_score / 2);
}

struct ModuleChanges {
    std::vector<ModuleChange> each;
    /// The top score of each labelling.
    std::vector<double> top_scores{};
};

ModuleChanges test_coherence(const ModuleProblem& problem);

/// Each two modules, with `first < second`.
ModuleChanges test_couplings(const ModuleProblem& problem);

}  // namespace rewired
