#pragma once

#include <cstdint>
#include <vector>

#include "numeric/lasso/lasso_batch.hpp"

namespace rewired {

struct RandomLassoOptions {
    /// Resamples in each of the two steps.
    int bootstraps = 30;
    /// Predictors drawn for each lasso.
    int draw = 30;
    /// The level of the t-test that a coefficient must pass in step 2.
    double test_level = 0.05;
    std::uint64_t seed = 1;
};

/// The mean and the variance, over step 2's fits, of each predictor's coefficient. One left out of a fit counts as 0.
struct RandomLassoFit {
    Eigen::VectorXf coefficients;
    Eigen::VectorXf variances;
};

/// Random LASSO (Wang, Nan, Rosset and Zhu 2011) with DiffGRN's t-test. It holds the random draws, which serve every
/// target with this many samples.
class RandomLasso {
public:
    /// Memory that one thread reuses from fit to fit.
    using Workspace = std::vector<LassoBatch>;

    RandomLasso(Index samples, Index most_predictors, const RandomLassoOptions& options);

    /// Column 0 is the target and the others are the predictors, all standardised.
    RandomLassoFit fit(const Samples& columns, Workspace& workspace) const;

    /// Replaces the non-zero coefficients by least squares on them, and zeroes those that fail the t-test.
    void refit(LassoBatch& batch, LassoBatch::Lanes& coefficients) const {
        batch.refit(coefficients, critical_squares_);
    }

    /// The penalty of the square-root lasso, which needs no cross-validation.
    [[nodiscard]] float penalty(int draw) const;

    /// The share of each sample in each resample of a batch.
    [[nodiscard]] const LassoBatch::Lanes& weights(std::size_t batch) const { return draws_[batch].weights; }

private:
    struct BatchDraws {
        LassoBatch::Lanes weights;
        /// For each step, inverse exponential variates. The largest products with the odds are a weighted draw.
        LassoBatch::Lanes first_luck;
        LassoBatch::Lanes second_luck;
        /// The last batch may have lanes to spare.
        int used = 0;
    };

    RandomLassoOptions options_;
    Index samples_;
    std::vector<BatchDraws> draws_;
    /// By the number of predictors: the squared partial correlation that passes the t-test.
    std::vector<float> critical_squares_;
};

}  // namespace rewired
