#include "numeric/glasso/joint_penalty.hpp"

#include "numeric/glasso/node_prox.hpp"

namespace rewired {
namespace {

EntryPair squared_step(EntryPair entry, double sparsity, double joining) {
    return spring_together(entry, sparsity, 2 * joining, 1).entry;
}

/// Applies `step(entry, length, row, column, is_diagonal)` to the lower triangle.
template <typename Step>
void step_entries(MatrixPair& values, const Vector& scale, Step step) {
    const Index genes = scale.size();
    for (Index column = 0; column < genes; ++column) {
        double *first = &values[0](0, column), *second = &values[1](0, column);
        const double column_scale = scale[column];
        const auto update = [&](Index row, bool diagonal) {
            const EntryPair entry =
                step(EntryPair{first[row], second[row]}, scale[row] * column_scale, row, column, diagonal);
            first[row] = entry.first;
            second[row] = entry.second;
        };
        update(column, true);
        for (Index row = column + 1; row < genes; ++row) update(row, false);
    }
}

}  // namespace

bool can_cut(const JointPenalty& penalty, int gene, int other, double first_correlation, double second_correlation) {
    EntryPair entry{first_correlation, second_correlation};
    if (penalty.kind == Joining::fused) {
        const auto [sparsity, joining] = penalty.on(gene, other);
        entry = fused_step(entry, sparsity, joining);
    } else {
        // The squared penalty has no slope at zero, and for the node penalties this is sufficient but not necessary.
        entry = group_step(entry, penalty.sparsity, penalty.kind == Joining::group ? penalty.joining : 0);
    }
    return entry.first == 0 && entry.second == 0;
}

JointProx::JointProx(const JointPenalty& penalty, const std::vector<int>& genes)
    : penalty_(penalty), genes_(genes), column_norms_(Vector::Zero(std::ssize(genes))) {}

void JointProx::apply(MatrixPair& values, const Vector& scale) {
    const double sparsity = penalty_.sparsity, joining = penalty_.joining;
    if (penalty_.sparsity_weights != nullptr) {
        step_entries(values, scale, [&](EntryPair entry, double step, Index row, Index column, bool diagonal) {
            const EntryPenalty weighted = penalty_.on(genes_[row], genes_[column]);
            return fused_step(entry, diagonal ? 0 : step * weighted.sparsity, step * weighted.joining);
        });
    } else if (penalty_.kind == Joining::fused) {
        step_entries(values, scale, [=](EntryPair entry, double step, Index, Index, bool diagonal) {
            return fused_step(entry, diagonal ? 0 : step * sparsity, step * joining);
        });
    } else if (penalty_.kind == Joining::group) {
        step_entries(values, scale, [=](EntryPair entry, double step, Index, Index, bool diagonal) {
            return diagonal ? entry : group_step(entry, step * sparsity, step * joining);
        });
    } else if (penalty_.kind == Joining::squared) {
        step_entries(values, scale, [=](EntryPair entry, double step, Index, Index, bool diagonal) {
            return squared_step(entry, diagonal ? 0 : step * sparsity, step * joining);
        });
    } else {
        apply_node_prox(penalty_, values, scale, column_norms_);
    }
}

double JointProx::conjugate(const MatrixPair& point) const {
    // The other penalties are norms, whose conjugate is zero at every subgradient.
    if (penalty_.kind != Joining::squared) return 0;
    double sum = 0;
    for (Index column = 0; column < point[0].cols(); ++column) {
        const auto gaps = (point[0].col(column) - point[1].col(column)).tail(point[0].rows() - column);
        sum += 2 * gaps.squaredNorm() - gaps[0] * gaps[0];
    }
    return penalty_.joining * sum;
}

}  // namespace rewired
