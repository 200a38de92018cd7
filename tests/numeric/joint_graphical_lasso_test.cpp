#include "numeric/glasso/joint_graphical_lasso.hpp"

#include <fmt/format.h>

#include <functional>
#include <map>
#include <numeric>

#include "numeric/correlation/correlation.hpp"
#include "numeric/glasso/platform_lasso.hpp"
#include "numeric/linalg/lapack.hpp"
#include "numeric/linalg/lower_inverse.hpp"
#include "support/reference.hpp"

namespace rewired::test {
namespace {

constexpr JointLimits tight_limits{1e-9, 20'000};
constexpr std::array all_joinings = {Joining::fused, Joining::group, Joining::squared, Joining::co_hub,
                                     Joining::perturbed_node};

/// Chains of related genes, with a different strength in each group.
MatrixPair chained_correlations(Index samples, Index genes, std::uint64_t seed) {
    MatrixPair correlations;
    for (int group = 0; group < 2; ++group) {
        Matrix values = normal_matrix(samples, genes, 2 * seed + group);
        for (Index gene = 1; gene < genes; ++gene) {
            if (gene % 5 != 0) values.col(gene) += (group == 1 && gene % 3 == 0 ? 0.1 : 0.9) * values.col(gene - 1);
        }
        correlations[group] = correlation_matrix(values, CorrelationKind::pearson);
    }
    return correlations;
}

/// The values that the subgradient of `weight * |value|` can take.
std::pair<double, double> slopes_of_size(double value, double weight) {
    return {value > 0 ? weight : -weight, value < 0 ? -weight : weight};
}

/// How far the likelihood's slopes are from those of l1 (|A| + |B|) + l2 |A - B|, or of l2 (A - B)^2 if `squared`.
double subgradient_violation(const MatrixPair& correlations, const MatrixPair& precisions, const Matrix& l1,
                             const Matrix& l2, bool squared) {
    const Matrix first_pull = *positive_definite_inverse(precisions[0]) - correlations[0];
    const Matrix second_pull = *positive_definite_inverse(precisions[1]) - correlations[1];
    double worst = 0;
    for (Index i = 0; i < l1.rows(); ++i) {
        for (Index j = 0; j < l1.rows(); ++j) {
            const double a = precisions[0](i, j), b = precisions[1](i, j), weight = i == j ? 0 : l1(i, j);
            auto [low, high] = slopes_of_size(a - b, l2(i, j));
            if (squared) low = high = 2 * l2(i, j) * (a - b);
            const auto [a_low, a_high] = slopes_of_size(a, weight);
            const auto [b_low, b_high] = slopes_of_size(b, weight);
            low = std::max({low, first_pull(i, j) - a_high, b_low - second_pull(i, j)});
            high = std::min({high, first_pull(i, j) - a_low, b_high - second_pull(i, j)});
            worst = std::max(worst, low - high);
        }
    }
    return worst;
}

TEST(LowerInverse, InvertsAndRefusesIndefiniteMatrices) {
    for (const Index size : {1, 2, 8, 9, 31, 150}) {
        const Matrix matrix = times_own_transpose(normal_matrix(size, 2 * size, size)) / size;
        Matrix inverse = matrix.triangularView<Eigen::Lower>();
        EXPECT_NEAR(invert_lower(inverse).value(), *log_determinant(matrix), 1e-9);
        mirror_lower_triangle(inverse);
        EXPECT_LT(largest_difference(inverse * matrix, Matrix::Identity(size, size)), 1e-11);
        Matrix indefinite = matrix - 1.01 * symmetric_eigenvalues(matrix)[0] * Matrix::Identity(size, size);
        EXPECT_FALSE(invert_lower(indefinite));
    }
}

TEST(JointGraphicalLasso, MatchesThePublishedPrograms) {
    SKIP_WITHOUT_SHARED();
    const MatrixPair correlations = {reference_matrix("small/pearson_x.tsv"), reference_matrix("small/pearson_y.tsv")};
    const std::vector<std::pair<std::string, JointPenalty>> cases = {
        {"jgl/fused_", {Joining::fused, 0.1, 0.05}},     {"jgl/fused_", {Joining::fused, 0.2, 0.02}},
        {"jgl/group_", {Joining::group, 0.1, 0.05}},     {"jgl/group_", {Joining::group, 0.2, 0.02}},
        {"cnjgl/", {Joining::co_hub, 0.05, 0.5}},        {"cnjgl/", {Joining::co_hub, 0.05, 1.5}},
        {"pnjgl/", {Joining::perturbed_node, 0.1, 0.2}}, {"pnjgl/", {Joining::perturbed_node, 0.1, 0.5}}};
    for (const auto& [prefix, penalty] : cases) {
        JointGraphicalLasso solver(correlations);
        EXPECT_LE(solver.solve(penalty, tight_limits).residual, tight_limits.tolerance) << prefix;
        MatrixPair expected;
        for (int group = 0; group < 2; ++group) {
            expected[group] = reference_matrix(
                fmt::format("{}theta_{}_l1_{}_l2_{}.tsv", prefix, "xy"[group], penalty.sparsity, penalty.joining));
            EXPECT_LT(largest_difference(solver.precisions()[group], expected[group]), 1e-7) << prefix;
            EXPECT_TRUE(((solver.precisions()[group].array() == 0) == (expected[group].array() == 0)).all()) << prefix;
        }
        EXPECT_EQ((solver.precisions()[0].array() != solver.precisions()[1].array()).count(),
                  ((expected[0] - expected[1]).array().abs() > 1e-7).count())
            << prefix;
    }
}

TEST(JointGraphicalLasso, FusedAndSquaredMeetTheOptimalityConditions) {
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        const MatrixPair correlations = chained_correlations(seed % 2 == 0 ? 12 : 80, 20, seed);
        const Matrix ones = Matrix::Ones(20, 20);
        for (const Joining kind : {Joining::fused, Joining::squared}) {
            JointGraphicalLasso solver(correlations);
            for (const double sparsity : {0.6, 0.3, 0.1, 0.45}) {
                const double joining = 0.04 * seed;
                ASSERT_LE(solver.solve({kind, sparsity, joining}, tight_limits).residual, tight_limits.tolerance);
                EXPECT_LT(subgradient_violation(correlations, solver.precisions(), sparsity * ones, joining * ones,
                                                kind == Joining::squared),
                          1e-7);
            }
        }
    }
}

TEST(JointGraphicalLasso, APathEndsWhereAColdStartDoes) {
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        const MatrixPair correlations = chained_correlations(15 + 30 * seed, 25, seed);
        for (const Joining kind : all_joinings) {
            JointGraphicalLasso warm(correlations), cold(correlations);
            for (const double sparsity : {1.2, 0.7, 0.5, 0.1, 0.3}) {
                ASSERT_LE(warm.solve({kind, sparsity, 0.4 * seed * sparsity}, tight_limits).residual,
                          tight_limits.tolerance);
            }
            cold.solve({kind, 0.3, 0.12 * seed}, tight_limits);
            EXPECT_LT(largest_difference(warm.precisions()[0], cold.precisions()[0]), 1e-6);
            EXPECT_LT(largest_difference(warm.precisions()[1], cold.precisions()[1]), 1e-6);
        }
    }
}

TEST(JointColumnAscent, SweepsAloneReachWhatGradientStepsCertify) {
    const MatrixPair correlations = chained_correlations(25, 60, 1);
    std::vector<int> genes(60);
    std::iota(genes.begin(), genes.end(), 0);
    for (const Joining kind : {Joining::fused, Joining::group}) {
        const JointPenalty penalty{kind, 0.3, 0.1};
        MatrixPair precisions{Matrix::Identity(60, 60), Matrix::Identity(60, 60)}, covariances = correlations;
        for (Matrix& covariance : covariances) shrink_correlation(covariance, 0.3);
        JointColumnAscent ascent(correlations, penalty, genes, precisions, covariances);
        double budget = 1e12;
        for (int sweep = 0; sweep < 40; ++sweep) ASSERT_FALSE(std::isnan(ascent.sweep(1e-11, budget)));
        JointGraphicalLasso solver(correlations);
        ASSERT_LE(solver.solve(penalty, tight_limits).residual, tight_limits.tolerance);
        for (const int group : {0, 1})
            EXPECT_LT(largest_difference(precisions[group], solver.precisions()[group]), 1e-7);
    }
}

/// Every third pair is listed, with a weight from 0.7 to 1.
Matrix made_up_prior(Index genes) {
    return Matrix::NullaryExpr(genes, genes, [](Index i, Index j) {
        return i == j ? 1 : (i + j) % 3 == 2 ? 0.7 + static_cast<double>(i * j % 4) / 10 : 0;
    });
}

/// The least sum of the column norms of V with V + V' of these sizes, by reweighted least squares.
double least_column_norms(const Matrix& sizes) {
    Vector norms = Vector::Ones(sizes.cols());
    for (int round = 0; round < 1000; ++round) {
        Vector squares = Vector::Constant(sizes.cols(), 1e-200);
        for (Index j = 0; j < sizes.cols(); ++j) {
            for (Index i = 0; i < sizes.rows(); ++i) {
                const double part = sizes(i, j) * norms[j] / (norms[i] + norms[j]);
                squares[j] += part * part;
            }
        }
        norms = squares.cwiseSqrt();
    }
    return norms.sum();
}

double joint_objective(const MatrixPair& correlations, const MatrixPair& precisions, const JointPenalty& penalty) {
    const Index genes = precisions[0].rows();
    const Eigen::ArrayXXd a = precisions[0], b = precisions[1],
                          off_diagonal = 1 - Matrix::Identity(genes, genes).array();
    const Eigen::ArrayXXd costs = (penalty.prior->array() > 0).select(penalty.prior->array().inverse(), 1);
    const Eigen::ArrayXXd sizes = costs * (a.abs() + b.abs()), lengths = off_diagonal * (a * a + b * b).sqrt();
    const std::map<Joining, std::function<double()>> joinings{
        {Joining::fused, [&] { return (costs * (a - b).abs()).sum(); }},
        {Joining::group, [&] { return (costs * lengths).sum(); }},
        {Joining::squared, [&] { return (costs * (a - b).square()).sum(); }},
        {Joining::co_hub, [&] { return least_column_norms(lengths); }},
        {Joining::perturbed_node, [&] { return least_column_norms(a - b); }}};
    const bool with_diagonal = penalty.kind == Joining::co_hub || penalty.kind == Joining::perturbed_node;
    double sum = penalty.sparsity * (with_diagonal ? sizes.sum() : (off_diagonal * sizes).sum()) +
                 penalty.joining * joinings.at(penalty.kind)();
    for (const int group : {0, 1})
        sum += correlations[group].cwiseProduct(precisions[group]).sum() - log_determinant(precisions[group]).value();
    return sum;
}

TEST(JointGraphicalLasso, WithAPriorOnlyListedPairsDifferAndNoAllowedMoveGains) {
    const MatrixPair correlations = chained_correlations(50, 8, 1);
    const Matrix prior = made_up_prior(8);
    for (const Joining kind : all_joinings) {
        const JointPenalty penalty{.kind = kind, .sparsity = 0.12, .joining = 0.05, .prior = &prior};
        JointGraphicalLasso solver(correlations);
        ASSERT_LE(solver.solve(penalty, tight_limits).residual, tight_limits.tolerance);
        const MatrixPair& best = solver.precisions();
        EXPECT_EQ((prior.array() == 0 && best[0].array() != best[1].array()).count(), 0);
        EXPECT_GT((prior.array() == 0 && best[0].array() != 0).count(), 0);
        EXPECT_GT((prior.array() < 1 && best[0].array() != best[1].array()).count(), 0);
        const double least = joint_objective(correlations, best, penalty);
        for (Index k = 0; k < prior.size(); ++k) {
            const Index i = k % 8, j = k / 8;
            for (const auto& [first, second] : {std::pair{1, 1}, {-1, -1}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
                if (i < j || (first != second && prior(i, j) == 0)) continue;
                MatrixPair moved = best;
                moved[0](j, i) = moved[0](i, j) += 1e-3 * first;
                moved[1](j, i) = moved[1](i, j) += 1e-3 * second;
                EXPECT_GT(joint_objective(correlations, moved, penalty), least - 1e-7) << i << ' ' << j;
            }
        }
    }
}

TEST(JointGraphicalLasso, SolvesADenseAndIllConditionedProblem) {
    const MatrixPair correlations = chained_correlations(10, 60, 1);
    JointGraphicalLasso solver(correlations);
    ASSERT_LE(solver.solve({Joining::fused, 0.01, 0.002}, {1e-6, 20'000}).residual, 1e-6);
    const Matrix ones = Matrix::Ones(60, 60);
    EXPECT_LT(subgradient_violation(correlations, solver.precisions(), 0.01 * ones, 0.002 * ones, false), 1e-4);
}

TEST(JointGraphicalLasso, ReportsTheResidualOfAnUnfinishedSolve) {
    const MatrixPair correlations = chained_correlations(30, 20, 1);
    const JointOutcome outcome = JointGraphicalLasso(correlations).solve({Joining::fused, 0.1, 0.05}, {1e-9, 3});
    EXPECT_EQ(outcome.iterations, 3);
    EXPECT_GT(outcome.residual, 1e-3);
}

TEST(PlatformLasso, IsStationaryForItsConcavePenalty) {
    const std::vector platforms = {chained_correlations(60, 15, 1), chained_correlations(60, 15, 2),
                                   chained_correlations(12, 15, 3)};
    const Matrix listed = made_up_prior(15), ones = Matrix::Ones(15, 15);
    PlatformLasso without_prior(platforms), with_prior(platforms, &listed);
    for (const auto& [sparsity, has_prior] : {std::pair{0.6, false}, {0.3, false}, {0.25, true}}) {
        PlatformLasso& solver = has_prior ? with_prior : without_prior;
        const Eigen::ArrayXXd prior = has_prior ? listed : ones;
        ASSERT_LE(solver.solve(sparsity, 0.1, tight_limits).residual, tight_limits.tolerance);
        Eigen::ArrayXXd sizes = Eigen::ArrayXXd::Zero(15, 15), gaps = sizes;
        for (const JointGraphicalLasso& platform : solver.platforms()) {
            const auto& [a, b] = platform.precisions();
            sizes += a.array().abs() + b.array().abs();
            gaps += (a - b).array().abs();
        }
        EXPECT_GT((gaps > 0).count(), 0);
        EXPECT_LT((sizes > 0).count(), 100);
        const Matrix l1 = sparsity / 2 / (sizes.sqrt() + 1e-6) / (prior > 0).select(prior, 1),
                     l2 = 0.1 / 2 / (gaps.sqrt() + 1e-6) / (prior > 0).select(prior, 1);
        EXPECT_EQ((prior == 0 && gaps > 0).count(), 0);
        for (std::size_t k = 0; k < platforms.size(); ++k) {
            EXPECT_LT(subgradient_violation(platforms[k], solver.platforms()[k].precisions(), l1, l2, false), 1e-6);
        }
    }
}

}  // namespace
}  // namespace rewired::test
