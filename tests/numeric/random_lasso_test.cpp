#include "numeric/lasso/random_lasso.hpp"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include "base/random.hpp"
#include "numeric/distributions.hpp"
#include "numeric/linalg/lapack.hpp"
#include "numeric/linalg/sweep.hpp"
#include "support/reference.hpp"

namespace rewired {
namespace {

using Lanes = LassoBatch::Lanes;

/// Column 0 depends on columns 1 and 2, and all share a factor.
Samples regression_columns(Index samples, Index predictors, std::uint64_t seed) {
    Matrix values = test::normal_matrix(samples, predictors + 1, seed);
    values.colwise() += 0.5 * test::normal_matrix(samples, 1, seed + 100).col(0);
    values.col(0) += values.col(1) - 0.8 * values.col(2);
    return test::standardised_groups(values, values).cases();
}

/// The covariances of one resample, by the textbook formula.
Matrix weighted_covariances(const Samples& columns, const Vector& weights) {
    Matrix centred = columns.cast<double>();
    centred.rowwise() -= (weights.transpose() * centred).eval();
    return centred.transpose() * weights.asDiagonal() * centred;
}

Lanes random_priorities(Index variables) {
    return test::normal_matrix(LassoBatch::resamples, variables, 5).cast<float>();
}

void expect_optimal(const Matrix& covariances, const Vector& priorities, const Vector& solution, int draw,
                    double penalty) {
    Vector residual_weights = -solution;
    residual_weights[0] = 1;
    const Vector gradient = covariances * residual_weights;
    const double bound = penalty * std::sqrt(residual_weights.dot(gradient));
    for (Index j = 1; j < solution.size(); ++j) {
        if ((priorities.tail(solution.size() - 1).array() > priorities[j]).count() >= draw) {
            EXPECT_EQ(solution[j], 0);
        } else if (solution[j] == 0) {
            EXPECT_LE(std::abs(gradient[j]), bound + 1e-4);
        } else {
            EXPECT_NEAR(gradient[j], std::copysign(bound, solution[j]), 1e-4);
        }
    }
}

}  // namespace

TEST(LassoBatch, MatchesTheFormulaAndTheOptimalityConditionsOnEveryVectorTarget) {
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        for (const Index predictors : {2, 9, 22}) {
            const Samples columns = regression_columns(57, predictors, predictors);
            const RandomLasso lasso(57, predictors, {});
            const Lanes priorities = random_priorities(predictors + 1);
            LassoBatch batch;
            batch.load(columns, lasso.weights(0));
            const Lanes solutions = batch.solve(priorities, 7, 0.15F, 1e-6F, 1000);
            EXPECT_GT(solutions.cwiseAbs().maxCoeff(), 0.2);
            for (int lane = 0; lane < LassoBatch::resamples; ++lane) {
                const Matrix covariances = weighted_covariances(columns, lasso.weights(0).row(lane).cast<double>());
                for (Index a = 0; a <= predictors; ++a) {
                    for (Index b = 0; b <= predictors; ++b)
                        ASSERT_NEAR(batch.covariance(lane, a, b), covariances(a, b), 1e-5);
                }
                expect_optimal(covariances, priorities.row(lane).cast<double>(), solutions.row(lane).cast<double>(), 7,
                               0.15);
            }
        }
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST(RandomLasso, RefitIsLeastSquaresWithATTest) {
    constexpr Index samples = 60;
    constexpr Index predictors = 6;
    const Samples columns = regression_columns(samples, predictors, 3);
    const RandomLasso lasso(samples, predictors, {});
    LassoBatch batch;
    batch.load(columns, lasso.weights(1));
    Lanes coefficients = Lanes::Ones(LassoBatch::resamples, predictors + 1);
    lasso.refit(batch, coefficients);
    int passed = 0;
    for (int lane = 0; lane < LassoBatch::resamples; ++lane) {
        Matrix covariances = weighted_covariances(columns, lasso.weights(1).row(lane).cast<double>());
        covariances.diagonal().array() += usual_ridge;
        const Matrix inverse = *test::positive_definite_inverse(covariances.bottomRightCorner(predictors, predictors));
        const Vector slopes = inverse * covariances.col(0).tail(predictors);
        const double freedom = samples - predictors - 1;
        const double residual = (covariances(0, 0) - slopes.dot(covariances.col(0).tail(predictors))) / freedom;
        for (Index j = 0; j < predictors; ++j) {
            const bool passes = t_two_sided(slopes[j] / std::sqrt(residual * inverse(j, j)), freedom) < 0.05;
            passed += passes ? 1 : 0;
            EXPECT_NEAR(coefficients(lane, j + 1), passes ? slopes[j] : 0, 1e-5);
        }
    }
    EXPECT_GT(passed, 20);
    EXPECT_LT(passed, 70);
}

TEST(RandomLasso, FindsTheRegulatorsAmongMorePredictorsThanItDraws) {
    RandomLasso::Workspace workspace;
    const RandomLassoFit fit =
        RandomLasso(200, 60, {.bootstraps = 64, .draw = 20}).fit(regression_columns(200, 60, 8), workspace);
    EXPECT_GT(fit.coefficients[0], 0.4);
    EXPECT_LT(fit.coefficients[1], -0.3);
    EXPECT_LT(fit.coefficients.tail(58).cwiseAbs().maxCoeff(), 0.15);
}

TEST(RandomLasso, SurvivesIdenticalAndNearlyConstantGenes) {
    Samples columns = regression_columns(10, 8, 2);
    columns.col(3) = columns.col(4) = columns.col(0);
    columns.col(5).setConstant(-1.0F / 3);
    columns(0, 5) = 3;
    columns.col(6).setZero();
    RandomLasso::Workspace workspace;
    const RandomLassoFit fit = RandomLasso(10, 8, {.draw = 5}).fit(columns, workspace);
    EXPECT_TRUE(fit.coefficients.allFinite() && fit.variances.allFinite());
    EXPECT_NEAR(fit.coefficients[2] + fit.coefficients[3], 1, 0.25);
    EXPECT_EQ(fit.coefficients[5], 0);
}

}  // namespace rewired
