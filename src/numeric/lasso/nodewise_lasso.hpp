#pragma once

#include <vector>

#include "numeric/kernels/column_kernels.hpp"
#include "numeric/matrix.hpp"

namespace rewired {

/// The lasso regression of each gene on all the others, from their correlations. What is as long as the genes is held
/// as `Real`.
template <typename Real>
class NodewiseLasso {
public:
    /// A regression ends when no coefficient moves by more than `tolerance` in a
    /// sweep, or after `sweeps` of them.
    NodewiseLasso(const Matrix& correlation, double tolerance, int sweeps);

    /// Solves from the previous solution, and says whether every regression converged.
    bool solve(double penalty);

    /// Writes the lower triangle of the residuals' correlations, corrected for the lasso's bias. These estimate the
    /// partial correlations, and are about normal even where genes outnumber samples.
    void partial_correlations(Eigen::MatrixX<Real>& out);

private:
    struct Workspace;

    bool solve_gene(int gene, double penalty, Workspace& workspace);
    void complete_gram(std::span<const WeightedColumn> predictors, Workspace& workspace) const;

    Index genes_;
    /// These three have their columns padded with zeros to whole vectors.
    Eigen::MatrixX<Real> correlation_;
    /// Column j has every gene's covariance with the residual of gene j.
    Eigen::MatrixX<Real> gradients_;
    Eigen::MatrixX<Real> transposed_gradients_;
    /// Each gene's residual as a sum of genes: itself with weight 1, then its predictors with minus their coefficients.
    std::vector<std::vector<WeightedColumn>> residuals_;
    double tolerance_;
    int sweeps_;
};

}  // namespace rewired
