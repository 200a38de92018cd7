#pragma once

#include <vector>

#include "numeric/matrix.hpp"

namespace rewired {

struct DingoOptions {
    /// Of the graphical lasso of the shared network.
    double tolerance = 1e-4;
    /// The most steps of each EM fit.
    Index steps = 1000;
};

struct DingoFit {
    /// Partial correlations, with a zero diagonal.
    Matrix cases;
    Matrix control;
    /// The difference of their Fisher transforms over its standard deviation in the resamples.
    Matrix z;
    /// The penalty of the shared network, chosen by BIC.
    double shared_penalty = 0;
    bool shared_converged = true;
    /// The likelihood of the real groups stopped changing within the allowed steps.
    bool em_converged = true;
};

/// DINGO on samples in rows, of which the first `case_samples` are cases. Each resample lists rows.
DingoFit dingo(const Matrix& values, Index case_samples, const std::vector<std::vector<int>>& resamples,
               const DingoOptions& options);

}  // namespace rewired
