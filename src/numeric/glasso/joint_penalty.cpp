#include "numeric/glasso/joint_penalty.hpp"

#include "numeric/glasso/node_prox.hpp"

namespace rewired {
namespace {

EntryPair squared_step(EntryPair entry, double sparsity, double joining) {
    return spring_together(entry, sparsity, 2 * joining, 1).entry;
}

/// Applies `step(entry, sparsity, joining, is_diagonal)` to the lower triangle, with `penalty_on(row, column)`.
template <typename PenaltyOn, typename Step>
void step_entries(MatrixPair& values, const Vector& scale, PenaltyOn penalty_on, Step step) {
    const Index genes = scale.size();
    for (Index column = 0; column < genes; ++column) {
        double *first = &values[0](0, column), *second = &values[1](0, column);
        const double column_scale = scale[column];
        const auto update = [&](Index row, bool diagonal) {
            const EntryPenalty penalty = penalty_on(row, column);
            const double length = scale[row] * column_scale;
            const EntryPair entry = step(penalty.start({first[row], second[row]}),
                                         diagonal ? 0 : length * penalty.sparsity, length * penalty.joining, diagonal);
            first[row] = entry.first;
            second[row] = entry.second;
        };
        update(column, true);
        for (Index row = column + 1; row < genes; ++row) update(row, false);
    }
}

}  // namespace

bool can_cut(const JointPenalty& penalty, int gene, int other, double first_correlation, double second_correlation) {
    const EntryPenalty own = penalty.on(gene, other);
    const EntryPair start = own.start({first_correlation, second_correlation});
    // The squared penalty has no slope at zero, and for the node penalties this is sufficient but not necessary.
    const EntryPair entry = penalty.kind == Joining::fused
                                ? fused_step(start, own.sparsity, own.joining)
                                : group_step(start, own.sparsity, penalty.kind == Joining::group ? own.joining : 0);
    return entry.first == 0 && entry.second == 0;
}

JointProx::JointProx(const JointPenalty& penalty, const std::vector<int>& genes)
    : penalty_(penalty), genes_(genes), column_norms_(Vector::Zero(std::ssize(genes))) {}

void JointProx::apply(MatrixPair& values, const Vector& scale) {
    const auto each_entry = [&](auto step) {
        const auto uniform = [all = EntryPenalty{penalty_.sparsity, penalty_.joining}](Index, Index) {
            return EntryPenalty{all.sparsity, all.joining};
        };
        const auto own = [&](Index row, Index column) { return penalty_.on(genes_[row], genes_[column]); };
        penalty_.is_uniform() ? step_entries(values, scale, uniform, step) : step_entries(values, scale, own, step);
    };
    if (penalty_.kind == Joining::fused) {
        each_entry([](EntryPair entry, double sparsity, double joining, bool) {
            return fused_step(entry, sparsity, joining);
        });
    } else if (penalty_.kind == Joining::group) {
        each_entry([](EntryPair entry, double sparsity, double joining, bool diagonal) {
            return diagonal ? entry : group_step(entry, sparsity, joining);
        });
    } else if (penalty_.kind == Joining::squared) {
        each_entry([](EntryPair entry, double sparsity, double joining, bool) {
            return squared_step(entry, sparsity, joining);
        });
    } else {
        apply_node_prox(penalty_, genes_, values, scale, column_norms_);
    }
}

double JointProx::conjugate(const MatrixPair& point) const {
    // The other penalties are norms, whose conjugate is zero at every subgradient.
    if (penalty_.kind != Joining::squared) return 0;
    double sum = 0;
    for (Index column = 0; column < point[0].cols(); ++column) {
        for (Index row = column; row < point[0].rows(); ++row) {
            const double gap = point[0](row, column) - point[1](row, column);
            sum += (row == column ? 1 : 2) * penalty_.on(genes_[row], genes_[column]).joining * gap * gap;
        }
    }
    return sum;
}

}  // namespace rewired
