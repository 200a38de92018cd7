#pragma once

#include <array>

#include "study/design/design.hpp"

namespace rewired {

/// One gene on a scale that both groups share, so that its variances can be compared: centred in each group, then
/// normal scores over both. The squares of a group's scores sum to its variance, and a missing cell is 0.
std::array<Eigen::VectorXf, 2> shared_scale_scores(const Eigen::VectorXf& values, const GroupRows& groups);

}  // namespace rewired
