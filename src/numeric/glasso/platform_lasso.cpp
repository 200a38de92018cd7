#include "numeric/glasso/platform_lasso.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/parallel.hpp"

namespace rewired {
namespace {

JointOutcome solve_each(std::vector<JointGraphicalLasso>& platforms, const JointPenalty& penalty,
                        const JointLimits& limits) {
    std::vector<JointOutcome> outcomes(platforms.size());
    parallel_for(std::ssize(platforms), [&](std::int64_t k) { outcomes[k] = platforms[k].solve(penalty, limits); });
    return worst_of(outcomes);
}

/// Each entry's weights: the slopes of the square roots at the platforms' present solutions. The slope at zero is so
/// steep that an entry that has vanished on all platforms never returns, so only the others are followed.
class Reweighting {
public:
    explicit Reweighting(const std::vector<JointGraphicalLasso>& platforms)
        : platforms_(platforms),
          neighbours_(platforms.front().precisions()[0].rows()),
          sparsity_(Matrix::Constant(genes(), genes(), slope(0))),
          joining_(sparsity_) {
        for (int gene = 0; gene < genes(); ++gene) {
            for (int other = 0; other < genes(); ++other) {
                if (other != gene && sums(other, gene).sparsity > 0) neighbours_[gene].push_back(other);
            }
        }
    }

    /// After these genes' entries have moved.
    void update(std::span<const int> moved) {
        for (const int gene : moved) {
            reweigh(gene, gene);
            std::erase_if(neighbours_[gene], [&](int other) { return !reweigh(other, gene); });
        }
    }

    [[nodiscard]] JointPenalty applied_to(JointPenalty penalty) const {
        penalty.sparsity_weights = &sparsity_;
        penalty.joining_weights = &joining_;
        return penalty;
    }
    [[nodiscard]] const Neighbours& neighbours() const { return neighbours_; }
    [[nodiscard]] Index genes() const { return std::ssize(neighbours_); }

private:
    static double slope(double sum) { return 0.5 / (std::sqrt(sum) + 1e-6); }

    /// What stands under the two roots.
    [[nodiscard]] EntryPenalty sums(int row, int column) const {
        EntryPenalty sum;
        for (const JointGraphicalLasso& platform : platforms_) {
            const double first = platform.precisions()[0](row, column), second = platform.precisions()[1](row, column);
            sum.sparsity += std::abs(first) + std::abs(second);
            sum.joining += std::abs(first - second);
        }
        return sum;
    }

    /// False if the entry has vanished.
    bool reweigh(int row, int column) {
        const EntryPenalty sum = sums(row, column);
        sparsity_(row, column) = sparsity_(column, row) = slope(sum.sparsity);
        joining_(row, column) = joining_(column, row) = slope(sum.joining);
        return sum.sparsity > 0;
    }

    const std::vector<JointGraphicalLasso>& platforms_;
    Neighbours neighbours_;
    Matrix sparsity_, joining_;
};

/// Each round moves the weights, so it would be wasteful to solve one exactly: a round is a single sweep. A few entries
/// settle far more slowly than the rest, so a sweep skips the genes that little has stirred since their last turn.
/// Gives the number of rounds.
std::int64_t sweep_until_settled(std::vector<JointGraphicalLasso>& platforms, Reweighting& weights,
                                 const JointPenalty& penalty, const JointLimits& limits) {
    const double settled = limits.tolerance / 2;
    std::vector<Vector> stirred(platforms.size(), Vector::Ones(weights.genes()));
    Vector changes(platforms.size());
    std::vector<int> visited;
    std::int64_t rounds = 0;
    for (double change = penalty.sparsity; rounds < limits.iterations && !std::isnan(change); ++rounds) {
        visited.clear();
        for (int gene = 0; gene < weights.genes(); ++gene) {
            if (std::ranges::all_of(stirred, [&](const Vector& by) { return by[gene] <= settled; })) continue;
            visited.push_back(gene);
            for (Vector& by : stirred) by[gene] = 0;
        }
        if (visited.empty()) break;
        weights.update(visited);
        parallel_for(changes.size(), [&](std::int64_t k) {
            changes[k] = platforms[k].sweep_some(penalty, visited, weights.neighbours(), change / 100, stirred[k]);
        });
        change = changes.maxCoeff<Eigen::PropagateNaN>();
    }
    return rounds;
}

}  // namespace

PlatformLasso::PlatformLasso(const std::vector<MatrixPair>& correlations, const Matrix* prior)
    : prior_(prior), convex_(correlations.begin(), correlations.end()), reweighted_(convex_) {}

JointOutcome PlatformLasso::solve(double sparsity, double joining, const JointLimits& limits) {
    JointOutcome outcome = solve_each(
        convex_, {.sparsity = first_weight * sparsity, .joining = first_weight * joining, .prior = prior_}, limits);
    reweighted_ = convex_;
    if (outcome.residual > limits.tolerance) return outcome;
    Reweighting weights(reweighted_);
    const JointPenalty weighted = weights.applied_to({.sparsity = sparsity, .joining = joining, .prior = prior_});
    std::vector<int> every_gene(weights.genes());
    std::iota(every_gene.begin(), every_gene.end(), 0);
    outcome.iterations += sweep_until_settled(reweighted_, weights, weighted,
                                              {limits.tolerance, limits.iterations / 2 - outcome.iterations});
    // The other rounds measure their residual, and the last takes no step at all.
    constexpr double reduction = 0.2;
    while (std::isfinite(outcome.residual)) {
        weights.update(every_gene);
        const JointOutcome round =
            solve_each(reweighted_, weighted, {limits.tolerance, limits.iterations - outcome.iterations, reduction});
        outcome = {round.residual, outcome.iterations + round.iterations};
        if (round.iterations == 0) break;
    }
    return outcome;
}

}  // namespace rewired
