#pragma once

#include <optional>

#include "numeric/matrix.hpp"

namespace rewired {

/// Replaces the lower triangle of a symmetric matrix by that of its inverse, and gives its log determinant before.
/// Empty unless it is positive definite. The upper triangle is scratch space.
std::optional<double> invert_lower(Matrix& symmetric);

}  // namespace rewired
