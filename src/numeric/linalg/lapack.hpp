#pragma once

#include <optional>

#include "numeric/matrix.hpp"

// Each function reads only the lower triangle of its symmetric argument.
namespace rewired {

struct SymmetricEigen {
    /// Rising.
    Vector values;
    /// Orthonormal, a column for each value.
    Matrix vectors;
};

SymmetricEigen symmetric_eigen(Matrix symmetric);

/// The F for which F F' is `symmetric` with its negative eigenvalues set to zero; for a large one, to about six digits.
Matrix positive_factor(Matrix symmetric);

/// The lower triangular L with L L' = `symmetric`. Empty, as are the next two, unless that is positive definite.
std::optional<Matrix> cholesky(Matrix symmetric);

/// The X with `symmetric` X = `right`.
std::optional<Matrix> positive_definite_solve(Matrix symmetric, Matrix right);

std::optional<double> log_determinant(Matrix symmetric);

/// `factor` times its transpose, exactly symmetric and at half the cost of a general product.
Matrix times_own_transpose(const Matrix& factor);

/// Copies the lower triangle over the upper one.
void mirror_lower_triangle(Eigen::Ref<Matrix> square);
void mirror_lower_triangle(Eigen::Ref<Eigen::MatrixXf> square);

}  // namespace rewired
