#include "numeric/glasso/platform_lasso.hpp"

#include <cmath>

#include "base/parallel.hpp"

namespace rewired {
namespace {

JointOutcome solve_each(std::vector<JointGraphicalLasso>& platforms, const JointPenalty& penalty,
                        const JointLimits& limits) {
    std::vector<JointOutcome> outcomes(platforms.size());
    parallel_for(std::ssize(platforms), [&](std::int64_t k) { outcomes[k] = platforms[k].solve(penalty, limits); });
    return worst_of(outcomes);
}

/// Sets each entry's weights to the slopes of the square roots at the platforms' present solutions.
void reweight(const std::vector<JointGraphicalLasso>& platforms, Matrix& sparsity_weights, Matrix& joining_weights) {
    // Nearly every entry is zero, and is spared the root.
    const auto slope = [](double sum) { return sum == 0 ? 0.5 / 1e-6 : 0.5 / (std::sqrt(sum) + 1e-6); };
    for (Index column = 0; column < sparsity_weights.cols(); ++column) {
        auto sizes = sparsity_weights.col(column), gaps = joining_weights.col(column);
        sizes.setZero();
        gaps.setZero();
        for (const JointGraphicalLasso& platform : platforms) {
            const auto first = platform.precisions()[0].col(column), second = platform.precisions()[1].col(column);
            sizes += first.cwiseAbs() + second.cwiseAbs();
            gaps += (first - second).cwiseAbs();
        }
        sizes = sizes.unaryExpr(slope);
        gaps = gaps.unaryExpr(slope);
    }
}

/// The largest change of one sweep of each platform, or NaN.
double sweep_each(std::vector<JointGraphicalLasso>& platforms, const JointPenalty& penalty, double tolerance) {
    Vector changes(platforms.size());
    parallel_for(changes.size(), [&](std::int64_t k) { changes[k] = platforms[k].sweep(penalty, tolerance); });
    return changes.maxCoeff<Eigen::PropagateNaN>();
}

}  // namespace

PlatformLasso::PlatformLasso(const std::vector<MatrixPair>& correlations)
    : convex_(correlations.begin(), correlations.end()), reweighted_(convex_) {}

JointOutcome PlatformLasso::solve(double sparsity, double joining, const JointLimits& limits) {
    JointOutcome outcome =
        solve_each(convex_, {Joining::fused, first_weight * sparsity, first_weight * joining}, limits);
    reweighted_ = convex_;
    if (outcome.residual > limits.tolerance) return outcome;
    const Index genes = convex_.front().precisions()[0].rows();
    Matrix sparsity_weights(genes, genes), joining_weights(genes, genes);
    const JointPenalty weighted{Joining::fused, sparsity, joining, &sparsity_weights, &joining_weights};
    // Each round moves the weights, so it would be wasteful to solve one exactly. Most are a single sweep.
    for (double change = sparsity; change > limits.tolerance / 2 && outcome.iterations < limits.iterations / 2;
         ++outcome.iterations) {
        reweight(reweighted_, sparsity_weights, joining_weights);
        change = sweep_each(reweighted_, weighted, change / 100);
    }
    // The rest measure their residual, and the last takes no step at all.
    constexpr double reduction = 0.2;
    while (std::isfinite(outcome.residual)) {
        reweight(reweighted_, sparsity_weights, joining_weights);
        const JointOutcome round =
            solve_each(reweighted_, weighted, {limits.tolerance, limits.iterations - outcome.iterations, reduction});
        outcome = {round.residual, outcome.iterations + round.iterations};
        if (round.iterations == 0) break;
    }
    return outcome;
}

}  // namespace rewired
