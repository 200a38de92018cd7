#pragma once

#include <cstdint>

#include "numeric/glasso/joint_columns.hpp"
#include "numeric/glasso/joint_penalty.hpp"

namespace rewired {

struct JointLimits {
    /// The largest `JointOutcome::residual` that counts as solved.
    double tolerance = 1e-4;
    std::int64_t iterations = 5000;
    /// Stop sooner, once the residual is this share of what it was at the start.
    double reduction = 0;
};

struct JointOutcome {
    /// The largest change that a proximal gradient step of length 1 makes to the precision matrices. It is zero only
    /// at the minimum, and infinite if they are not positive definite.
    double residual = 0;
    /// The most that any connected component took. Zero if the previous solution already was one.
    std::int64_t iterations = 0;
};

JointOutcome worst_of(const std::vector<JointOutcome>& outcomes);

/// Minimises the sum over two groups of tr(S T) - log det T, plus a penalty on the two T.
///
/// Each connected component is solved on the dual: gene by gene while that is cheap, and else by spectral projected
/// gradient. That stays well conditioned where genes are strongly correlated, and needs an inverse a step where ADMM
/// needs an eigendecomposition.
class JointGraphicalLasso {
public:
    /// Keeps a reference to the correlation matrices, which must be positive semidefinite with a unit diagonal.
    explicit JointGraphicalLasso(const MatrixPair& correlations);

    /// Starts from the previous solution.
    JointOutcome solve(const JointPenalty& penalty, const JointLimits& limits);

    /// Moves the last solution toward that of a nearby fused or group penalty, by `JointColumnAscent::sweep_some`.
    double sweep_some(const JointPenalty& penalty, std::span<const int> visited, const Neighbours& neighbours,
                      double tolerance, Vector& stirred);

    /// Symmetric. Absent edges are exactly zero, and fused entries exactly equal.
    [[nodiscard]] const MatrixPair& precisions() const { return precisions_; }

    /// The peak bytes of a solve, beside the correlations.
    static double memory(double genes);

private:
    const MatrixPair* correlations_;
    MatrixPair precisions_;
    /// The dual solution: close to the inverses of the precision matrices.
    MatrixPair covariances_;
    double last_sparsity_;
};

/// The largest size of an entry off the diagonal. From this sparsity penalty on, neither group has an edge.
double strongest_correlation(const MatrixPair& correlations);

}  // namespace rewired
