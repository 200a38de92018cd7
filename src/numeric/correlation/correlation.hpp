#pragma once

#include <string_view>

#include "numeric/matrix.hpp"

namespace rewired {

/// `kendall` is sin(pi/2 tau), which estimates the correlation of normal variables from any rising function of them.
enum class CorrelationKind { pearson, spearman, kendall };

/// The kind that `--correlation` names. Throws `InputError` for any other word.
CorrelationKind correlation_kind(std::string_view name);

struct CorrelationOptions {
    CorrelationKind kind = CorrelationKind::pearson;
    /// The weight of the identity, which is also a floor under the eigenvalues.
    double shrinkage = 0;
    /// Whether Kendall's matrix, which can be indefinite, goes through `repair_correlation` first.
    bool repair = true;
};

/// The correlations between columns, with a unit diagonal. A constant column has 0 with all others.
Matrix correlation_matrix(const Matrix& values, CorrelationKind kind);
Matrix correlation_matrix(const Samples& values, CorrelationKind kind);

/// The same, repaired and shrunk.
Matrix correlation_matrix(const Samples& values, const CorrelationOptions& options);

/// The Z, a column for each gene, with Z'Z equal to the Pearson or Spearman matrix. A constant column is all zero.
Matrix correlation_factor(Matrix values, CorrelationKind kind);

/// Clips the negative eigenvalues and restores the unit diagonal.
void repair_correlation(Matrix& correlation);

void shrink_correlation(Matrix& correlation, double shrinkage);

/// Throws `InputError`, which starts with `name`, unless the matrix is square, finite and symmetric with a positive
/// diagonal.
void require_symmetric(const Matrix& matrix, std::string_view name);

}  // namespace rewired
