#pragma once

#include <vector>

#include "numeric/kernels/column_kernels.hpp"
#include "numeric/matrix.hpp"

namespace rewired {

/// The lasso regression of each gene on all the others, from their correlations.
class NodewiseLasso {
public:
    /// Keeps a reference to `correlation`. A regression ends when no coefficient moves by more than `tolerance` in a
    /// sweep, or after `sweeps` of them.
    NodewiseLasso(const Matrix& correlation, double tolerance, int sweeps);

    /// Solves from the previous solution, and says whether every regression converged.
    bool solve(double penalty);

    /// Writes the lower triangle of the residuals' correlations, corrected for the lasso's bias. These estimate the
    /// partial correlations, and are about normal even where genes outnumber samples.
    void partial_correlations(Matrix& out) const;

private:
    struct Workspace;

    bool solve_gene(int gene, double penalty, Workspace& workspace);
    bool descend(int gene, double penalty, Workspace& workspace);

    const Matrix& correlation_;
    double tolerance_;
    int sweeps_;
    /// Each gene's residual as a sum of genes: itself with weight 1, then its predictors with minus their coefficients.
    std::vector<std::vector<WeightedColumn>> residuals_;
    /// Column j has every gene's covariance with the residual of gene j.
    Matrix gradients_;
};

}  // namespace rewired
