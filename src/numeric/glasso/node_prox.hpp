#pragma once

#include "numeric/glasso/joint_penalty.hpp"

namespace rewired {

/// `JointProx::apply` for `co_hub` and `perturbed_node`. `column_norms` is the start, and is updated.
///
/// A norm is the least of norm^2 / (2 h) + h / 2 over h >= 0. With one h for each column, V can be eliminated, and
/// what is left is a spring of slack h_i + h_j on each pair, which has a closed form. Newton's method then finds h.
void apply_node_prox(const JointPenalty& penalty, const std::vector<int>& genes, MatrixPair& values,
                     const Vector& scale, Vector& column_norms);

}  // namespace rewired
