#pragma once

#include "numeric/matrix.hpp"

namespace rewired {

/// The F for which F F' is this symmetric matrix with its negative eigenvalues set to zero, to about six digits.
/// It reads the lower triangle. Unlike one call of LAPACK, it uses the run's threads and can be cancelled.
Matrix positive_factor(Matrix symmetric);

}  // namespace rewired
