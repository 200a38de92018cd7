#pragma once

#include <vector>

#include "numeric/glasso/joint_graphical_lasso.hpp"

namespace rewired {

/// The two-dimensional joint graphical lasso. Over platforms k with precision matrices A and B, its penalty is
///
///     sparsity * sum_{i != j} sqrt(sum_k |A_ij| + |B_ij|) + joining * sum_{i, j} sqrt(sum_k |A_ij - B_ij|).
///
/// That is not convex. The local minimum found is the one that reweighting reaches from a fused lasso of each platform.
class PlatformLasso {
public:
    static constexpr double first_weight = 0.5;

    /// Keeps a reference to each platform's correlations. `prior` is as in `JointPenalty`.
    explicit PlatformLasso(const std::vector<MatrixPair>& correlations, const Matrix* prior = nullptr);

    /// The residual is that of the fused lassos at the weights that their own solution gives. The iterations are summed
    /// over the rounds of reweighting.
    JointOutcome solve(double sparsity, double joining, const JointLimits& limits);

    [[nodiscard]] const std::vector<JointGraphicalLasso>& platforms() const { return reweighted_; }

private:
    const Matrix* prior_;
    std::vector<JointGraphicalLasso> convex_;
    std::vector<JointGraphicalLasso> reweighted_;
};

}  // namespace rewired
