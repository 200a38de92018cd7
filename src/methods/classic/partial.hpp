#pragma once

#include "methods/method.hpp"

namespace rewired {

/// Xia, Cai and Cai's comparison of partial correlations. Only the lower triangles are filled.
struct PartialComparison {
    Matrix cases;
    Matrix control;
    /// Of the cases minus the controls.
    Matrix z;
    /// The lasso penalty that was chosen, in twentieths of sqrt(log(genes) / (samples - 1)).
    int level = 0;
    bool converged = true;
};

/// Uses `--tolerance` and `--iterations`, which must be given.
PartialComparison compare_partial_correlations(const Matrix& case_correlation, double case_samples,
                                               const Matrix& control_correlation, double control_samples,
                                               const Options& options);

}  // namespace rewired
