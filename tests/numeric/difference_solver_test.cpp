#include <cmath>

#include "numeric/difference/gradient_screen.hpp"
#include "numeric/difference/ldgm_path.hpp"
#include "numeric/linalg/lapack.hpp"
#include "rewired/error.hpp"
#include "support/reference.hpp"
#include "support/vector_targets.hpp"

namespace rewired::test {
namespace {

Matrix as_dense(const std::vector<Entry>& entries, Index genes, bool symmetric) {
    Matrix d = Matrix::Zero(genes, genes);
    for (const auto& [row, column, value] : entries) {
        d(row, column) = value;
        if (symmetric) d(column, row) = value;
    }
    return d;
}

/// Two groups that share a strong factor, with the first `rewired` pairs of neighbours joined in only one.
struct TwoGroups {
    Matrix x_values, y_values, x, y;

    TwoGroups(Index samples, Index genes, Index rewired, double shrinkage = 0.05)
        : x_values(normal_matrix(samples, genes, 1)), y_values(normal_matrix(samples, genes, 2)) {
        for (Index gene = 0; gene < genes / 4; ++gene) {
            x_values.col(genes - 2 - gene) += x_values.col(genes - 1);
            y_values.col(genes - 2 - gene) += y_values.col(genes - 1);
        }
        for (Index pair = 0; pair < rewired; ++pair) x_values.col(2 * pair) += x_values.col(2 * pair + 1);
        x = correlation_matrix(x_values, CorrelationKind::pearson);
        y = correlation_matrix(y_values, CorrelationKind::pearson);
        shrink_correlation(x, shrinkage);
        shrink_correlation(y, shrinkage);
    }

    [[nodiscard]] std::unique_ptr<CorrelationPair> pair(bool low_rank = false) const {
        if (!low_rank) return dense_correlation_pair(x, y);
        return low_rank_correlation_pair(correlation_factor(x_values, CorrelationKind::pearson),
                                         correlation_factor(y_values, CorrelationKind::pearson), 0.05);
    }

    [[nodiscard]] Matrix gradient(const std::vector<Entry>& entries, bool symmetric) const {
        const Matrix left = x * as_dense(entries, x.cols(), symmetric);
        const Matrix plain = left * y - (x - y);
        return symmetric ? Matrix((plain + plain.transpose()) / 2) : plain;
    }

    [[nodiscard]] double violation(const DifferenceSolution& solution, bool symmetric,
                                   const PairWeights& weights = {}) const {
        const Matrix d = as_dense(solution.entries, x.cols(), symmetric),
                     slopes = gradient(solution.entries, symmetric);
        double largest = 0;
        for (Index k = 0; k < d.size(); ++k) {
            // It is infinite for a pair that is not listed.
            const double penalty = solution.penalty / weights(k % d.rows(), k / d.rows());
            largest = std::max(largest, d(k) == 0 ? std::abs(slopes(k)) - penalty
                                                  : std::abs(slopes(k) + std::copysign(penalty, d(k))));
        }
        return largest;
    }
};

TEST(DifferenceSolvers, MatchTheReferences) {
    SKIP_WITHOUT_SHARED();
    const auto expect_match = [](DifferenceSolver& solver, const std::string& folder, bool symmetric,
                                 const std::vector<std::string>& penalties) {
        for (const std::string& penalty : penalties) {
            const Matrix d = as_dense(solver.solve(std::stod(penalty)).entries, 20, symmetric);
            const std::string name = "/delta_lambda" + penalty + ".tsv";
            EXPECT_LT(largest_difference(d, reference_matrix(folder + name)), 1e-7) << folder << name;
        }
    };
    const auto latent =
        dense_correlation_pair(reference_matrix("ldgm/sigma_x.tsv"), reference_matrix("ldgm/sigma_y.tsv"));
    const auto ldgm = difference_lasso(*latent, {.tolerance = 1e-11});
    EXPECT_NEAR(ldgm->largest_penalty(), 0.5742905664, 1e-9);
    expect_match(*ldgm, "ldgm", false, {"0.3", "0.2", "0.1"});
    const auto pearson =
        dense_correlation_pair(reference_matrix("small/pearson_x.tsv"), reference_matrix("small/pearson_y.tsv"));
    expect_match(*difference_lasso(*pearson, {true, 1e-11}), "dtrace", true, {"0.2", "0.1"});
    expect_match(*difference_programme(*pearson, {true, 1e-11}), "constrained_l1", true, {"0.3", "0.2"});
}

TEST(DifferenceLasso, IsOptimalOnEveryTargetInBothPrecisions) {
    const TwoGroups groups(25, 37, 4);
    const auto pair = groups.pair();
    on_every_vector_target([&] {
        for (const bool symmetric : {false, true}) {
            for (const double tolerance : {1e-4, 1e-10}) {
                const auto solver = difference_lasso(*pair, {symmetric, tolerance});
                for (const double penalty : {2.0, 0.6, 0.5, 0.4, 0.15, 0.45}) {
                    const DifferenceSolution solution = solver->solve(penalty);
                    ASSERT_EQ(solution.ending, Ending::converged);
                    EXPECT_LE(groups.violation(solution, symmetric), tolerance * 1.01) << penalty;
                }
            }
        }
    });
}

TEST(DifferenceLasso, ReachesTheDifferenceOfTheInversesAtATinyPenalty) {
    const TwoGroups groups(10, 20, 2);
    const auto path = ldgm_path(groups.x, groups.y, std::vector{1e-10}, {.shrinkage = 0});
    const Matrix expected = *positive_definite_inverse(groups.y) - *positive_definite_inverse(groups.x);
    EXPECT_LT(largest_difference(as_dense(path.at(0).entries, 20, false), expected), 1e-6);
}

TEST(DifferenceLasso, MissesNoPairAmongManyGenes) {
    const TwoGroups groups(100, 1100, 10);
    for (const bool symmetric : {false, true}) {
        for (const bool low_rank : {false, true}) {
            const auto pair = groups.pair(low_rank);
            const auto solver = difference_lasso(*pair, {symmetric, 1e-8});
            EXPECT_NEAR(solver->largest_penalty(), largest_difference(groups.x, groups.y), 1e-12);
            DifferenceSolution solution{solver->largest_penalty()};
            while (solution.entries.size() < 150) solution = solver->solve(0.97 * solution.penalty);
            EXPECT_LE(groups.violation(solution, symmetric), 1.01e-8);
        }
    }
}

TEST(GradientScreen, ListsEverySteepEntryAfterAnyChange) {
    const TwoGroups groups(100, 1100, 10);
    const auto pair = groups.pair(true);
    const PairWeights every_pair;
    GradientScreen screen(*pair, false, every_pair);
    screen.largest_difference();
    // The small move is checked among the near entries. The large one lifts far ones, and needs a new scan.
    for (const double value : {0.02, 1.5}) {
        const std::vector<Entry> d{{1098, 1099, value}};
        screen.check(d, 0.6);
        const Matrix gradient = groups.gradient(d, false), listed = as_dense(screen.steep(), 1100, false);
        Index steep = 0;
        for (Index k = 0; k < gradient.size(); ++k) {
            if (std::abs(gradient(k)) <= 0.6 || k == 1099 * 1100 + 1098 || listed(k) == 0) continue;
            EXPECT_NEAR(listed(k), gradient(k), 1e-4);
            ++steep;
        }
        const Index expected = (gradient.array().abs() > 0.6).count() - (std::abs(gradient(1098, 1099)) > 0.6 ? 1 : 0);
        EXPECT_GE(steep, std::min<Index>(expected, 5000));
        EXPECT_GT(steep, 0);
    }
}

TEST(DifferenceProgramme, IsFeasibleAndTheSameByAnyRoute) {
    const TwoGroups groups(30, 24, 3);
    const auto dense = groups.pair();
    const auto stepwise = difference_programme(*dense, {true, 1e-9});
    for (const double penalty : {0.6, 0.5, 0.4, 0.3}) stepwise->solve(penalty);
    const DifferenceSolution near = stepwise->solve(0.2), far = difference_programme(*dense, {true, 1e-9})->solve(0.2);
    EXPECT_LT(groups.gradient(far.entries, true).cwiseAbs().maxCoeff(), 0.2 + 1e-8);
    EXPECT_LT(largest_difference(as_dense(near.entries, 24, true), as_dense(far.entries, 24, true)), 1e-7);
    // D-trace's solution is feasible too, so it cannot be smaller.
    const DifferenceSolution dtrace = difference_lasso(*dense, {true, 1e-9})->solve(0.2);
    EXPECT_LT(as_dense(far.entries, 24, false).lpNorm<1>(), as_dense(dtrace.entries, 24, false).lpNorm<1>());
}

/// Every other pair is listed, with a weight from 0.5 to 1.
PairWeights made_up_weights(int genes) {
    std::vector<Entry> pairs;
    for (int i = 0; i < genes; ++i) {
        for (int j = (i + 1) % 2; j < i; j += 2) pairs.push_back({i, j, 0.5 + (i + 2 * j) % 3 / 4.0});
    }
    return PairWeights(pairs);
}

TEST(DifferenceLasso, WithWeightsIsOptimalAmongTheListedPairs) {
    const TwoGroups groups(25, 37, 4);
    const PairWeights weights = made_up_weights(37);
    for (const bool symmetric : {false, true}) {
        for (const bool low_rank : {false, true}) {
            const auto pair = groups.pair(low_rank);
            const auto solver =
                difference_lasso(*pair, {.symmetric = symmetric, .tolerance = 1e-9, .weights = weights});
            for (const double share : {1.0, 0.99, 0.7, 0.3}) {
                const DifferenceSolution solution = solver->solve(share * solver->largest_penalty());
                EXPECT_EQ(solution.entries.empty(), share == 1);
                EXPECT_LE(groups.violation(solution, symmetric, weights), 1.01e-9);
            }
        }
    }
}

TEST(DifferenceProgramme, WithWeightsHasPricesThatProveItOptimal) {
    constexpr double penalty = 0.15;
    const TwoGroups groups(30, 16, 3);
    const PairWeights weights = made_up_weights(16);
    const auto pair = groups.pair();
    const std::vector<Entry> entries =
        difference_programme(*pair, {.tolerance = 1e-9, .weights = weights})->solve(penalty).entries;
    const Matrix gradient = groups.gradient(entries, true), at_zero = groups.gradient({}, true);
    std::vector<Entry> allowed = weights.pairs().value(), binding;
    for (int gene = 0; gene < 16; ++gene) allowed.push_back({gene, gene, 1});
    for (const auto& [i, j, weight] : allowed) {
        const double slack = penalty / weight - std::abs(gradient(i, j));
        EXPECT_GT(slack, -1e-8);
        if (slack < 1e-8) binding.push_back({i, j});
    }
    ASSERT_EQ(binding.size(), entries.size());
    ASSERT_GT(entries.size(), 10);
    const auto slopes_of = [&](int i, int j) {
        const Matrix moved = groups.gradient({{i, j, 1}}, true) - at_zero;
        Vector slopes(binding.size());
        for (Index k = 0; k < slopes.size(); ++k) slopes[k] = moved(binding[k].row, binding[k].column);
        return slopes;
    };
    Matrix basis(entries.size(), entries.size());
    Vector costs(entries.size());
    for (Index k = 0; k < costs.size(); ++k) {
        basis.col(k) = slopes_of(entries[k].row, entries[k].column);
        costs[k] = std::copysign(1 / weights(entries[k].row, entries[k].column), entries[k].value);
    }
    const Vector prices = positive_definite_solve(basis * basis.transpose(), basis * costs).value();
    for (Index k = 0; k < prices.size(); ++k) EXPECT_LT(prices[k] * gradient(binding[k].row, binding[k].column), 0);
    for (const auto& [i, j, weight] : allowed) EXPECT_LT(std::abs(prices.dot(slopes_of(i, j))), 1 / weight + 1e-6);
}

TEST(DifferenceSolvers, SayWhyTheyStoppedAndThenGoOn) {
    const TwoGroups singular(8, 30, 2, 0);
    const auto pair = singular.pair();
    for (const auto make : {difference_lasso, difference_programme}) {
        const auto solver = make(*pair, {.symmetric = true});
        const DifferenceSolution failed = solver->solve(0.05);
        EXPECT_EQ(failed.ending, make == difference_lasso ? Ending::unbounded : Ending::infeasible);
        EXPECT_TRUE(failed.entries.empty());
        EXPECT_EQ(solver->solve(0.9 * solver->largest_penalty()).ending, Ending::converged);
        EXPECT_EQ(make(*TwoGroups(30, 24, 3).pair(), {.symmetric = true, .iterations = 1})->solve(0.2).ending,
                  Ending::iteration_limit);
    }
}

TEST(LdgmPath, RepairsAnIndefiniteMatrixUnlessShrinkageIsZero) {
    const Matrix control = correlation_matrix(normal_matrix(10, 30, 1), CorrelationKind::kendall);
    const Matrix cases = correlation_matrix(normal_matrix(10, 30, 2), CorrelationKind::kendall);
    const std::vector penalties{0.98 * largest_difference(control, cases), 0.2, 0.1};
    const auto published = ldgm_path(control, cases, penalties, {.shrinkage = 0});
    ASSERT_EQ(published.size(), 2);
    EXPECT_EQ(published[0].ending, Ending::converged);
    EXPECT_EQ(published[1].ending, Ending::unbounded);
    EXPECT_EQ(ldgm_path(control, cases, penalties).at(2).ending, Ending::converged);
}

TEST(LdgmPath, RefusesBadInput) {
    const Matrix two = Matrix::Identity(2, 2);
    const std::vector penalties{0.1};
    EXPECT_THROW(ldgm_path(two, Matrix::Identity(3, 3), penalties), InputError);
    EXPECT_THROW(ldgm_path(two, 2 * two, penalties), InputError);
    EXPECT_THROW(ldgm_path(two, Matrix{{1, missing}, {missing, 1}}, penalties), InputError);
    EXPECT_THROW(ldgm_path(two, two, std::vector{-1.0}), InputError);
    EXPECT_THROW(ldgm_path(two, two, penalties, {.shrinkage = 1}), InputError);
}

TEST(LargerOfMirrors, KeepsANegativeEntryWhoseMirrorIsZero) {
    const std::vector<Entry> pairs = larger_of_mirrors({{0, 0, 9}, {1, 0, 0.2}, {0, 1, -0.5}, {1, 2, -0.1}});
    EXPECT_EQ(as_dense(pairs, 3, false), (Matrix{{0, 0, 0}, {-0.5, 0, 0}, {0, -0.1, 0}}));
}

}  // namespace
}  // namespace rewired::test
