#include "numeric/glasso/node_prox.hpp"

#include "numeric/glasso/pair_prox.hpp"
#include "numeric/linalg/lapack.hpp"

namespace rewired {
namespace {

/// An entry that the sparsity penalty alone does not set to zero.
struct Spring {
    int row = 0;
    int column = 0;
    EntryPair start;
    double step = 0;
    double sparsity = 0;
};

/// The objective of the proximal step as a smooth convex function of the column norms.
struct NormModel {
    double value = 0;
    Vector gradient;
    /// Lower triangle.
    Matrix hessian;
};

SprungPair settle(const JointPenalty& penalty, const Spring& spring, const Vector& norms) {
    const double threshold = spring.step * spring.sparsity, pull = spring.step * penalty.joining / 2;
    const double slack = norms[spring.row] + norms[spring.column];
    return penalty.kind == Joining::co_hub ? spring_to_zero(spring.start, threshold, pull, slack)
                                           : spring_together(spring.start, threshold, pull, slack);
}

void evaluate_norms(const JointPenalty& penalty, const std::vector<Spring>& springs, const Vector& norms,
                    NormModel& model) {
    model.value = norms.sum() / 2;
    model.gradient.setConstant(norms.size(), 0.5);
    model.hessian.setZero(norms.size(), norms.size());
    for (const Spring& spring : springs) {
        const auto [entry, tension, reach] = settle(penalty, spring, norms);
        const int i = spring.row, j = spring.column;
        const double share = i == j ? 0.5 : 1;
        const double first_move = entry.first - spring.start.first, second_move = entry.second - spring.start.second;
        const double cost = (first_move * first_move + second_move * second_move) / spring.step +
                            2 * spring.sparsity * (std::abs(entry.first) + std::abs(entry.second));
        const double slope = share * tension * tension / 2, curvature = 2 * slope / reach;
        model.value += share * cost / penalty.joining + slope * (norms[i] + norms[j]);
        model.gradient[i] -= slope;
        model.gradient[j] -= slope;
        model.hessian(i, i) += curvature;
        model.hessian(j, j) += curvature;
        model.hessian(i, j) += curvature / share;
    }
}

double norm_violation(const NormModel& model, const Vector& norms) {
    return (norms.array() > 0).select(model.gradient.cwiseAbs(), -model.gradient).maxCoeff();
}

/// Norms that a step of their own would take to zero go there, and the rest take a Newton step. It is damped because
/// the Hessian is singular on a tree.
Vector norm_direction(const NormModel& model, const Vector& norms, double damping) {
    std::vector<int> free;
    for (int gene = 0; gene < norms.size(); ++gene) {
        if (model.gradient[gene] < norms[gene] * model.hessian(gene, gene)) free.push_back(gene);
    }
    Vector direction = -norms;
    Matrix damped = model.hessian(free, free);
    damped.diagonal() *= 1 + damping;
    const Matrix downhill = -model.gradient(free);
    direction(free) = positive_definite_solve(std::move(damped), downhill).value_or(downhill);
    return direction;
}

void minimise_norms(const JointPenalty& penalty, const std::vector<Spring>& springs, Vector& norms) {
    constexpr double solved = 1e-11, rounding = 1e-13, shortest_step = 1e-9;
    constexpr int most_steps = 200;
    NormModel model, next;
    evaluate_norms(penalty, springs, norms, model);
    for (int steps = 0; steps < most_steps; ++steps) {
        const double violation = norm_violation(model, norms);
        if (violation <= solved) return;
        const Vector direction = norm_direction(model, norms, 0.1 * std::min(violation, 1.0));
        for (double length = 1;; length /= 4) {
            if (length < shortest_step) return;
            const Vector moved = (norms + length * direction).cwiseMax(0);
            evaluate_norms(penalty, springs, moved, next);
            if (next.value > model.value * (1 + rounding)) continue;
            norms = moved;
            break;
        }
        std::swap(model, next);
    }
}

}  // namespace

void apply_node_prox(const JointPenalty& penalty, const std::vector<int>& genes, MatrixPair& values,
                     const Vector& scale, Vector& column_norms) {
    std::vector<Spring> springs;
    for (int column = 0; column < scale.size(); ++column) {
        for (int row = column; row < scale.size(); ++row) {
            const EntryPenalty own = penalty.on(genes[row], genes[column]);
            const Spring spring{row, column, own.start({values[0](row, column), values[1](row, column)}),
                                scale[row] * scale[column], own.sparsity};
            const auto [first, second] = soft_threshold_both(spring.start, spring.step * spring.sparsity);
            values[0](row, column) = first;
            values[1](row, column) = second;
            const bool joined = penalty.joining > 0 && (row != column || penalty.kind == Joining::perturbed_node);
            if (joined && (first != 0 || second != 0)) springs.push_back(spring);
        }
    }
    minimise_norms(penalty, springs, column_norms);
    for (const Spring& spring : springs) {
        const EntryPair entry = settle(penalty, spring, column_norms).entry;
        values[0](spring.row, spring.column) = entry.first;
        values[1](spring.row, spring.column) = entry.second;
    }
}

}  // namespace rewired
