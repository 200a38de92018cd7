#pragma once

#include <span>
#include <vector>

#include "inference/modules/module_changes.hpp"
#include "methods/explanation.hpp"

namespace rewired {

/// What the modules say of one gene before any permutation.
struct GeneProfile {
    /// The two modules that the gene follows best over the pooled samples. They are equal if there is only one.
    Index own = 0;
    Index next = 0;
    /// For each module, the pooled correlation with its score, less the gene's own share.
    Eigen::VectorXf correlations;
    /// The same in each group, a column for each module.
    Matrix in_groups;
    /// The gene's weight in each module's score.
    Eigen::VectorXf weights;
    /// The size of the pooled slope on `next`, with `own` held fixed.
    float next_slope = 0;

    [[nodiscard]] std::span<const double> pattern(Index module) const {
        return {in_groups.col(module).data(), static_cast<std::size_t>(in_groups.rows())};
    }
};

std::vector<GeneProfile> gene_profiles(const ModuleProblem& problem);

/// A gene is asked one question for each module, whether it follows that module differently, and last whether it moved
/// between its two best modules. Writes a column of contributions for each.
void write_gene_contributions(const ModuleProblem& problem, Index gene, const GeneProfile& profile,
                              Eigen::Ref<Samples> contributions);

/// For each question, twice the log of its prior weight, which is added to its squared z-score. Most changes concern
/// the modules that the gene follows in the pooled samples.
Eigen::ArrayXf question_priors(const GeneProfile& profile);

/// How much of each question's z-score the common scale confirms.
struct Confirmation {
    /// As a change in the gene's relation to that module.
    Eigen::ArrayXd as_relation;
    /// As a change in the gene itself, and not in how its own module goes with that one.
    Eigen::ArrayXd as_own_change;
};

/// A gene's correlations also change when the modules themselves do. Holding other modules fixed tells the two apart
/// but costs precision, so that z-score may fall short by an allowance, which is gone where the modules surely changed.
struct Allowances {
    /// With one other module held fixed, for each two modules.
    Matrix given_one;
    double given_all = 0;

    Allowances(const ModuleChanges& coherence, const ModuleChanges& couplings);
};

Confirmation confirm_on_common_scale(const ModuleProblem& problem, Index gene, const GeneProfile& profile,
                                     const Allowances& allowances);

/// Why the gene's correlation changed in this question, given that the common scale does not confirm it.
Account account_for(const ModuleProblem& problem, Index gene, const GeneProfile& profile, Index question);

}  // namespace rewired
