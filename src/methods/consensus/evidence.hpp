#pragma once

#include <vector>

#include "methods/screen/joint_regression.hpp"

namespace rewired {

/// Turns a relation into evidence of rewiring, on a scale set by a random sample of pairs from the same data.
class EvidenceScale {
public:
    /// `random_pairs` are taken given the neighbours of one of their genes.
    EvidenceScale(const GroupCorrelations& correlations, const std::vector<Relation>& random_pairs);

    /// The evidence that the relation changed in the direction of `sign`; 0 if it went the other way.
    [[nodiscard]] float evidence(const Relation& relation, float sign) const;

    /// The z-score of the change at which a pair that is related in one group only has this evidence.
    [[nodiscard]] float as_z_score(float evidence) const;

    [[nodiscard]] float sparsity() const { return sparsity_; }

private:
    struct ZScores {
        float change;
        float in_cases;
        float in_control;
    };
    [[nodiscard]] ZScores z_scores(const Relation& relation) const;

    float case_samples_;
    float control_samples_;
    /// From 0 to 1: how far the network is sparse enough for "related at all" to set a pair apart.
    float sparsity_ = 1;
    /// At least 1: how much more the ordinary pair changes than sampling explains.
    float inflation_ = 1;
};

}  // namespace rewired
