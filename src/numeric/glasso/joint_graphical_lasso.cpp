#include "numeric/glasso/joint_graphical_lasso.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <numeric>

#include "base/parallel.hpp"
#include "base/progress.hpp"
#include "numeric/glasso/graphical_lasso.hpp"
#include "numeric/glasso/joint_columns.hpp"
#include "numeric/linalg/lapack.hpp"
#include "numeric/linalg/lower_inverse.hpp"

namespace rewired {
namespace {

constexpr double unbounded_value = std::numeric_limits<double>::infinity();

/// Calls `body(column, part)` for each group, where `part` gives that column of any pair from the diagonal down.
template <typename Body>
void for_lower_columns(Index genes, Body body) {
    for (int group = 0; group < 2; ++group) {
        for (Index column = 0; column < genes; ++column) {
            body(column,
                 [=](auto& pair) { return Eigen::Map<Eigen::ArrayXd>(&pair[group](column, column), genes - column); });
        }
    }
}

MatrixPair restricted(const MatrixPair& pair, const std::vector<int>& genes) {
    return {submatrix(pair[0], genes), submatrix(pair[1], genes)};
}

/// Inverts both lower triangles. Gives minus the log determinants before, or infinity unless positive definite.
double invert_both(MatrixPair& pair) {
    constexpr Index worth_two_threads = 200;
    std::array<double, 2> values{};
    parallel_blocks(2, pair[0].rows() < worth_two_threads ? 2 : 1, [&](Index begin, Index end) {
        for (Index group = begin; group < end; ++group) {
            values[group] = -invert_lower(pair[group]).value_or(-unbounded_value);
        }
    });
    return values[0] + values[1];
}

std::vector<std::vector<int>> components_of(const MatrixPair& correlations, const JointPenalty& penalty) {
    Matrix linked(correlations[0].rows(), correlations[0].rows());
    for (int column = 0; column < linked.cols(); ++column) {
        for (int row = column; row < linked.rows(); ++row) {
            linked(row, column) =
                !can_cut(penalty, row, column, correlations[0](row, column), correlations[1](row, column));
        }
    }
    mirror_lower_triangle(linked);
    return connected_components(linked, 0);
}

/// In rough processor cycles.
double gradient_step_cost(double genes) {
    return genes * genes * (genes / 12 + 40) + 5000;
}

/// A sweep that costs more than this many gradient steps is not worth finishing.
constexpr double steps_for_a_sweep = 15;

struct DualPoint {
    MatrixPair covariances;
    MatrixPair inverses;
};

/// Maximises log det W over the W whose distance from the correlations is a subgradient of the penalty.
class ComponentSolver {
public:
    ComponentSolver(MatrixPair correlations, MatrixPair precisions, MatrixPair covariances, const JointPenalty& penalty,
                    const std::vector<int>& members)
        : correlations_(std::move(correlations)),
          precisions_(std::move(precisions)),
          current_{std::move(covariances), {}},
          penalty_(penalty),
          members_(members),
          prox_(penalty, members),
          genes_(correlations_[0].rows()) {}

    /// The dual starts at the last one drawn toward the correlations by `warm_share`, or, if no step can be taken
    /// from there, at the correlations drawn toward the identity by `cold_share`.
    JointOutcome solve(double warm_share, double cold_share, const JointLimits& limits) {
        JointOutcome outcome{residual()};
        if (outcome.residual <= limits.tolerance || limits.iterations <= 0) return outcome;
        const double goal = std::max(limits.tolerance, limits.reduction * std::min(outcome.residual, 1.0));
        draw_toward_correlations(warm_share);
        if (JointColumnAscent::handles(penalty_) && ascend_by_columns(goal, limits, outcome)) return outcome;
        if (!start()) {
            for (Matrix& covariance : current_.covariances) covariance.setIdentity();
            draw_toward_correlations(cold_share);
            if (!start()) return {unbounded_value};
        }
        // The residual costs as much as a step, so it is measured only when the size of the steps promises success.
        double residual_per_move = 3;
        for (++outcome.iterations; outcome.iterations < limits.iterations; ++outcome.iterations) {
            check_cancelled();
            if (last_move_ * residual_per_move <= goal || outcome.iterations % 100 == 0) {
                outcome.residual = residual();
                if (outcome.residual <= goal) return outcome;
                residual_per_move = std::min(outcome.residual / last_move_, 1e3);
            }
            if (!step()) break;
        }
        outcome.residual = residual();
        return outcome;
    }

    [[nodiscard]] const MatrixPair& precisions() const { return precisions_; }
    [[nodiscard]] const MatrixPair& covariances() const { return current_.covariances; }

private:
    double residual() {
        MatrixPair& moved = trial_.inverses;
        moved = precisions_;
        if (invert_both(moved) == unbounded_value) return unbounded_value;
        for_lower_columns(genes_, [&](Index, auto part) { part(moved) += part(precisions_) - part(correlations_); });
        prox_.apply(moved, Vector::Ones(genes_));
        double largest = 0;
        for_lower_columns(genes_, [&](Index, auto part) {
            largest = std::max(largest, (part(moved) - part(precisions_)).abs().maxCoeff());
        });
        return largest;
    }

    /// False if the network is so dense or ill-conditioned that gradient steps will be quicker.
    bool ascend_by_columns(double goal, const JointLimits& limits, JointOutcome& outcome) {
        for (Matrix& covariance : current_.covariances) mirror_lower_triangle(covariance);
        JointColumnAscent ascent(correlations_, penalty_, members_, precisions_, current_.covariances);
        const double step_cost = gradient_step_cost(static_cast<double>(genes_));
        double change = penalty_.sparsity, residual_per_change = 1;
        for (double budget = 100 * step_cost; budget > 0;) {
            double for_sweep = steps_for_a_sweep * step_cost;
            // Early sweeps need little accuracy, since the next one changes every gene's problem.
            change = ascent.sweep(std::min(change, outcome.residual) / 100, for_sweep);
            if (std::isnan(change)) return false;
            budget -= steps_for_a_sweep * step_cost - for_sweep;
            const bool last = ++outcome.iterations == limits.iterations;
            if (change * residual_per_change > goal && !last) continue;
            outcome.residual = residual();
            if (outcome.residual <= goal || last) return true;
            residual_per_change = std::min(outcome.residual / change, 1e3);
            budget -= step_cost;
        }
        return false;
    }

    void draw_toward_correlations(double share) {
        for_lower_columns(genes_, [&](Index, auto part) {
            part(current_.covariances) = share * part(current_.covariances) + (1 - share) * part(correlations_);
        });
    }

    bool start() {
        current_.inverses = trial_.covariances = current_.covariances;
        length_ = 0.5;
        return invert_both(current_.inverses) != unbounded_value && step();
    }

    /// One projected gradient step, shortened until it beats the worst of the recent ones.
    bool step() {
        constexpr std::size_t remembered = 10;
        constexpr double shortest = 1e-9, rounding = 1e-13;
        // The curvature of entry (i, j) is about the product of these two.
        const Vector curvature =
            current_.inverses[0].diagonal().cwiseProduct(current_.inverses[1].diagonal()).cwiseSqrt();
        const double worst = recent_.empty() ? std::numeric_limits<double>::max() : std::ranges::max(recent_);
        for (; length_ >= shortest; length_ /= 2) {
            const double value = try_step(curvature / std::sqrt(length_));
            if (!(value - rounding * (genes_ + std::abs(worst)) <= worst)) continue;
            recent_.push_back(value);
            if (recent_.size() > remembered) recent_.pop_front();
            choose_length(curvature);
            std::swap(current_, trial_);
            return true;
        }
        return false;
    }

    /// Projects through the proximal step, whose result is the sparse estimate. Gives the dual objective.
    double try_step(const Vector& scale) {
        for_lower_columns(genes_, [&](Index column, auto part) {
            const auto steps = scale[column] * scale.tail(genes_ - column).array();
            part(precisions_) = part(current_.inverses) + steps * (part(current_.covariances) - part(correlations_));
        });
        prox_.apply(precisions_, scale);
        const Eigen::ArrayXd reciprocal = scale.array().inverse();
        for_lower_columns(genes_, [&](Index column, auto part) {
            const auto lengths = reciprocal[column] * reciprocal.tail(genes_ - column);
            part(trial_.inverses) = part(trial_.covariances) =
                part(current_.covariances) + lengths * (part(current_.inverses) - part(precisions_));
        });
        return invert_both(trial_.inverses) + prox_.conjugate(precisions_);
    }

    /// Barzilai and Borwein's two lengths in turn, in the metric of the curvature.
    void choose_length(const Vector& curvature) {
        const Eigen::ArrayXd weights = long_step_ ? curvature.array().eval() : curvature.array().inverse().eval();
        double product = 0, square = 0;
        last_move_ = 0;
        for_lower_columns(genes_, [&](Index column, auto part) {
            const auto move = part(trial_.covariances) - part(current_.covariances);
            const auto turn = part(current_.inverses) - part(trial_.inverses);
            const auto& weighed = long_step_ ? move : turn;
            // The diagonal occurs once in a matrix and every other entry twice.
            product += 2 * (move * turn).sum() - move[0] * turn[0];
            square += weights[column] * (2 * (weighed.square() * weights.tail(genes_ - column)).sum() -
                                         weighed[0] * weighed[0] * weights[column]);
            last_move_ = std::max(last_move_, move.abs().maxCoeff());
        });
        if (product > 0) length_ = std::min(long_step_ ? square / product : product / square, 1e6);
        long_step_ = !long_step_;
    }

    MatrixPair correlations_;
    MatrixPair precisions_;
    DualPoint current_;
    DualPoint trial_;
    const JointPenalty& penalty_;
    const std::vector<int>& members_;
    JointProx prox_;
    Index genes_;
    std::deque<double> recent_;
    double length_ = 0;
    double last_move_ = 0;
    bool long_step_ = false;
};

}  // namespace

JointGraphicalLasso::JointGraphicalLasso(const MatrixPair& correlations)
    : correlations_(&correlations), last_sparsity_(strongest_correlation(correlations)) {
    for (Matrix& precision : precisions_) precision.setIdentity(correlations[0].rows(), correlations[0].rows());
    covariances_ = precisions_;
}

JointOutcome JointGraphicalLasso::solve(const JointPenalty& penalty, const JointLimits& limits) {
    const MatrixPair& correlations = *correlations_;
    const Index genes = correlations[0].rows();
    const auto components = components_of(correlations, penalty);
    // The dual's feasible set shrinks with the penalty, and so must the start.
    const double warm_share = std::min(penalty.sparsity / last_sparsity_, 1.0);
    const double least_weight = penalty.sparsity_weights == nullptr ? 1 : penalty.sparsity_weights->minCoeff();
    const double cold_share = std::min(penalty.sparsity * least_weight, 1.0);

    MatrixPair precisions = {Matrix::Zero(genes, genes), Matrix::Zero(genes, genes)}, covariances = precisions;
    std::vector<JointOutcome> outcomes(components.size());
    parallel_for(std::ssize(components), [&](Index index) {
        const std::vector<int>& members = components[index];
        ComponentSolver solver(restricted(correlations, members), restricted(precisions_, members),
                               restricted(covariances_, members), penalty, members);
        outcomes[index] = solver.solve(warm_share, cold_share, limits);
        for (int group = 0; group < 2; ++group) {
            set_submatrix(precisions[group], members, solver.precisions()[group]);
            set_submatrix(covariances[group], members, solver.covariances()[group]);
        }
    });
    for (Matrix& precision : precisions) mirror_lower_triangle(precision);
    for (Matrix& covariance : covariances) mirror_lower_triangle(covariance);
    precisions_ = std::move(precisions);
    covariances_ = std::move(covariances);
    last_sparsity_ = std::min(penalty.sparsity, 1.0);
    return worst_of(outcomes);
}

double JointGraphicalLasso::sweep_some(const JointPenalty& penalty, std::span<const int> visited,
                                       const Neighbours& neighbours, double tolerance, Vector& stirred) {
    std::vector<int> genes(precisions_[0].rows());
    std::iota(genes.begin(), genes.end(), 0);
    double budget = steps_for_a_sweep * gradient_step_cost(static_cast<double>(genes.size()));
    return JointColumnAscent(*correlations_, penalty, genes, precisions_, covariances_)
        .sweep_some(visited, neighbours, tolerance, budget, stirred);
}

JointOutcome worst_of(const std::vector<JointOutcome>& outcomes) {
    JointOutcome worst;
    for (const JointOutcome& outcome : outcomes) {
        worst = {std::max(worst.residual, outcome.residual), std::max(worst.iterations, outcome.iterations)};
    }
    return worst;
}

double JointGraphicalLasso::memory(double genes) {
    // The old and new solutions, a component's six pairs, and the node penalties' springs and Hessians.
    constexpr double matrices = 8 + 12 + 7;
    return matrices * sizeof(double) * genes * genes;
}

double strongest_correlation(const MatrixPair& correlations) {
    double largest = 0;
    for (const Matrix& matrix : correlations) {
        for (Index column = 1; column < matrix.cols(); ++column) {
            largest = std::max(largest, matrix.col(column).head(column).cwiseAbs().maxCoeff());
        }
    }
    return largest;
}

}  // namespace rewired
