#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

#include "numeric/ending.hpp"
#include "numeric/matrix.hpp"

namespace rewired {

inline double partial_correlation_in(const Matrix& precision, Index a, Index b) {
    return 0 - precision(b, a) / std::sqrt(precision(a, a) * precision(b, b));
}

struct GraphicalLassoOptions {
    bool penalise_diagonal = false;
    /// The largest `residual` that counts as solved.
    double tolerance = 1e-4;
    /// The most sweeps over the genes.
    std::int64_t iterations = 1000;
};

struct GraphicalLassoFit {
    /// Symmetric, with exact zeros.
    Matrix precision;
    /// Its inverse, to within the residual.
    Matrix covariance;
    /// `unbounded` where the input is too far from positive definite for this penalty.
    Ending ending = Ending::converged;
    /// The most that the last sweep moved an entry of `covariance`, which is 0 exactly at the optimum.
    double residual = 0;
    std::int64_t iterations = 0;

    [[nodiscard]] double partial_correlation(Index a, Index b) const { return partial_correlation_in(precision, a, b); }
};

/// Minimises tr(S T) - log det T + penalty |T|_1 for a correlation or covariance matrix S (Friedman, Hastie and
/// Tibshirani 2008). `start` may be a fit of the same matrix at another penalty. Throws `InputError` for bad input.
GraphicalLassoFit graphical_lasso(const Matrix& correlation, double penalty, const GraphicalLassoOptions& options = {},
                                  const GraphicalLassoFit* start = nullptr);

/// The groups of genes that entries larger in size than `threshold` connect, each in rising order.
std::vector<std::vector<int>> connected_components(const Matrix& symmetric, double threshold);

/// The rows and columns `genes`. These two are several times as fast as Eigen's indexing.
Matrix submatrix(const Matrix& matrix, const std::vector<int>& genes);
void set_submatrix(Matrix& matrix, const std::vector<int>& genes, const Matrix& part);

}  // namespace rewired
