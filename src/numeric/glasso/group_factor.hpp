#pragma once

#include <array>

#include "numeric/matrix.hpp"

namespace rewired {

/// Two groups whose covariances are diag(noise) + l l', with a loading l for each group.
struct GroupFactor {
    std::array<Vector, 2> loadings;
    Vector noise;
    bool converged = false;
};

/// Fits samples in rows, of which the first `first_samples` are one group, by at most `steps` steps of EM (Hoff and
/// Niu 2012). The genes must have a variance of about 1, or 0. Each loading starts at its group's mean; where that is
/// zero, which EM could never leave, it starts along the group's leading principal component.
GroupFactor fit_group_factor(const Matrix& values, Index first_samples, Index steps);

}  // namespace rewired
