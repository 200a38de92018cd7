#include "numeric/correlation/correlation.hpp"

#include <fmt/format.h>
#include <cmath>

#include "numeric/correlation/kendall.hpp"
#include "numeric/glasso/graphical_lasso.hpp"
#include "numeric/linalg/lapack.hpp"
#include "rewired/error.hpp"
#include "support/reference.hpp"
#include "support/vector_targets.hpp"

namespace rewired::test {
namespace {

Matrix kendall_by_definition(const Matrix& values) {
    const Index samples = values.rows();
    Matrix signs(samples * (samples - 1) / 2, values.cols());
    for (Index gene = 0; gene < values.cols(); ++gene) {
        for (Index a = 0, pair = 0; a < samples; ++a) {
            for (Index b = 0; b < a; ++b)
                signs(pair++, gene) = (values(a, gene) > values(b, gene)) - (values(a, gene) < values(b, gene));
        }
        signs.col(gene).normalize();
    }
    Matrix tau = times_own_transpose(signs.transpose());
    tau.diagonal().setOnes();
    return tau;
}

/// The genes from `first_tied` on take few values, and the last is constant.
Matrix partly_tied_values(Index samples, Index genes, Index first_tied) {
    Matrix values = normal_matrix(samples, genes, samples);
    for (Index gene = first_tied; gene < genes; ++gene) {
        for (double& value : values.col(gene)) value = gene + 1 < genes ? std::round(value) : 7;
    }
    return values;
}

TEST(Kendall, MatchesItsDefinitionOnEveryTarget) {
    for (const Index samples : {2, 3, 16, 17, 33, 100, 420}) {
        SCOPED_TRACE(samples);
        for (const Index first_tied : {66, 71}) {
            const Matrix values = partly_tied_values(samples, 71, first_tied);
            const Matrix sorted = kendall(values, KendallCount::sorting);
            EXPECT_LT(largest_difference(sorted, kendall_by_definition(values)), 1e-11);
            on_every_vector_target(
                [&] { EXPECT_EQ(largest_difference(kendall(values, KendallCount::bit_planes), sorted), 0); });
        }
    }
}

TEST(Kendall, CountsUpToAndPastTheLargestRankOfThePlanes) {
    for (const Index samples : {32767, 70000}) {
        Matrix values = normal_matrix(samples, 3, 1);
        values.col(2) = -values.col(0);
        const Matrix tau = kendall(values, KendallCount::bit_planes);
        EXPECT_NEAR(tau(2, 0), -1, 1e-15);
        EXPECT_EQ(largest_difference(tau, kendall(values, KendallCount::sorting)), 0);
    }
}

TEST(Kendall, MatchesTheReference) {
    SKIP_WITHOUT_SHARED();
    for (const std::string name : {"x", "y", "x_tied"}) {
        EXPECT_LT(largest_difference(kendall(reference_matrix("small/" + name + ".tsv")),
                                     reference_matrix("kendall/tau_" + name + ".tsv")),
                  1e-9);
    }
    const Matrix x = reference_matrix("small/x.tsv");
    EXPECT_LT(largest_difference(correlation_matrix(x, CorrelationKind::kendall), reference_matrix("ldgm/sigma_x.tsv")),
              1e-9);
    EXPECT_LT(
        largest_difference(correlation_matrix(x, CorrelationKind::pearson), reference_matrix("small/pearson_x.tsv")),
        1e-9);
}

TEST(Correlation, SpearmanUsesMidRanks) {
    const Matrix values{{1, 10}, {5, 20}, {5, 400}, {90, 30}}, ranks{{1, 1}, {2.5, 2}, {2.5, 4}, {4, 3}};
    EXPECT_LT(largest_difference(correlation_matrix(values, CorrelationKind::spearman),
                                 correlation_matrix(ranks, CorrelationKind::pearson)),
              1e-15);
}

TEST(Correlation, SurvivesHugeValuesAndConstantGenes) {
    const Matrix values = partly_tied_values(20, 4, 3), huge = values * 1e200;
    for (const auto kind : {CorrelationKind::pearson, CorrelationKind::spearman, CorrelationKind::kendall}) {
        const Matrix correlation = correlation_matrix(huge, kind);
        EXPECT_LT(largest_difference(correlation, correlation_matrix(values, kind)), 1e-14);
        EXPECT_EQ(largest_difference(correlation.col(3), Vector::Unit(4, 3)), 0);
    }
}

TEST(Correlation, RefusesMissingValuesAndLoneSamples) {
    Matrix values = normal_matrix(5, 3, 1);
    values(2, 1) = missing;
    for (const auto kind : {CorrelationKind::pearson, CorrelationKind::kendall}) {
        EXPECT_THROW(correlation_matrix(values, kind), InputError);
        EXPECT_THROW(correlation_matrix(normal_matrix(1, 3, 1), kind), InputError);
    }
}

TEST(Correlation, RepairPutsAFloorUnderTheEigenvalues) {
    const Samples values = normal_matrix(12, 40, 1).cast<float>();
    ASSERT_LT(symmetric_eigenvalues(correlation_matrix(values, CorrelationKind::kendall))[0], -0.1);
    const Matrix repaired = correlation_matrix(values, {.kind = CorrelationKind::kendall, .shrinkage = 0.05});
    EXPECT_NEAR(symmetric_eigenvalues(repaired)[0], 0.05, 1e-10);
    EXPECT_LT(largest_difference(repaired.diagonal(), Vector::Ones(40)), 1e-15);
}

TEST(PositiveFactor, ClipsTheNegativeEigenvaluesInBothPrecisions) {
    for (const Index genes : {1, 2, 48, 310}) {
        const Matrix matrix = correlation_matrix(normal_matrix(20, genes, 1), CorrelationKind::kendall);
        const auto [values, vectors] = symmetric_eigen(matrix);
        const Matrix clipped = vectors * values.cwiseMax(0).asDiagonal() * vectors.transpose();
        EXPECT_LT(largest_difference(times_own_transpose(positive_factor(matrix)), clipped), 2e-5) << genes;
    }
}

TEST(Lapack, InvertsPositiveDefiniteMatricesOnly) {
    const Matrix matrix = times_own_transpose(normal_matrix(40, 60, 1)), right = normal_matrix(40, 2, 2);
    EXPECT_LT(largest_difference(matrix * positive_definite_inverse(matrix).value(), Matrix::Identity(40, 40)), 1e-12);
    EXPECT_LT(largest_difference(matrix * positive_definite_solve(matrix, right).value(), right), 1e-12);
    EXPECT_LT(largest_difference(times_own_transpose(cholesky(matrix).value()), matrix), 1e-12);
    EXPECT_NEAR(log_determinant(matrix).value(), symmetric_eigenvalues(matrix).array().log().sum(), 1e-10);
    EXPECT_FALSE(cholesky(Matrix{{1, 2}, {2, 1}}));
}

double glasso_violation(const Matrix& correlation, const Matrix& precision, double penalty, bool diagonal) {
    const Matrix gradient = correlation - positive_definite_inverse(precision).value();
    double largest = 0;
    for (Index j = 0; j < gradient.cols(); ++j) {
        for (Index i = 0; i < gradient.rows(); ++i) {
            const double weight = i != j || diagonal ? penalty : 0;
            largest = std::max(largest, precision(i, j) == 0
                                            ? std::abs(gradient(i, j)) - weight
                                            : std::abs(gradient(i, j) + std::copysign(weight, precision(i, j))));
        }
    }
    return largest;
}

TEST(GraphicalLasso, MatchesTheReference) {
    SKIP_WITHOUT_SHARED();
    for (const std::string group : {"x", "y"}) {
        for (const std::string penalty : {"0.1", "0.3"}) {
            for (const bool diagonal : {true, false}) {
                const auto fit = graphical_lasso(reference_matrix("small/pearson_" + group + ".tsv"),
                                                 std::stod(penalty), {diagonal, 1e-10});
                const std::string name =
                    fmt::format("glasso/theta_{}_lambda{}_{}", group, penalty, diagonal ? "diag" : "nodiag");
                EXPECT_LT(largest_difference(fit.precision, reference_matrix(name + ".tsv")), 1e-7) << name;
            }
        }
    }
}

TEST(GraphicalLasso, IsOptimalAlongAWarmPathWithMoreGenesThanSamples) {
    Matrix values = normal_matrix(15, 37, 3);
    values.col(1) = values.col(0);
    values.col(2).setZero();
    const Matrix correlation = correlation_matrix(values, CorrelationKind::pearson);
    on_every_vector_target([&] {
        for (const bool diagonal : {true, false}) {
            GraphicalLassoFit fit;
            for (const double penalty : {1.5, 0.6, 0.3, 0.08, 0.5}) {
                fit = graphical_lasso(correlation, penalty, {diagonal, 1e-9}, &fit);
                ASSERT_EQ(fit.ending, Ending::converged) << penalty;
                EXPECT_LT(glasso_violation(correlation, fit.precision, penalty, diagonal), 1e-6) << penalty;
            }
        }
    });
}

TEST(GraphicalLasso, SaysWhyItStopped) {
    const Matrix correlation = correlation_matrix(normal_matrix(15, 30, 3), CorrelationKind::pearson);
    EXPECT_EQ(graphical_lasso(correlation, 0.05, {.iterations = 1}).ending, Ending::iteration_limit);
    const Matrix indefinite{{1, 0.9, -0.9}, {0.9, 1, 0.9}, {-0.9, 0.9, 1}};
    EXPECT_EQ(graphical_lasso(indefinite, 0.1).ending, Ending::unbounded);
    EXPECT_EQ(graphical_lasso(indefinite, 0.6).ending, Ending::converged);
    EXPECT_THROW(graphical_lasso(Matrix{{1, 0.5}, {0.2, 1}}, 0.1), InputError);
    EXPECT_THROW(graphical_lasso(correlation, 0), InputError);
}

}  // namespace
}  // namespace rewired::test
