#include <numeric>

#include <fstream>

#include "methods/catalog.hpp"
#include "methods/classic/coexpression.hpp"
#include "methods/classic/dce.hpp"
#include "methods/classic/dingo.hpp"
#include "methods/classic/level_search.hpp"
#include "methods/classic/partial.hpp"
#include "methods/screen/strongest_pairs.hpp"
#include "numeric/correlation/correlation.hpp"
#include "numeric/distributions.hpp"
#include "numeric/lasso/nodewise_lasso.hpp"
#include "numeric/linalg/lapack.hpp"
#include "support/reference.hpp"

namespace rewired::test {
namespace {

Groups asthma_groups() {
    return standardised_groups(reference_matrix("small/y.tsv"), reference_matrix("small/x.tsv"));
}

TEST(Dcp, MatchesDcgl) {
    SKIP_WITHOUT_SHARED();
    const Groups groups = asthma_groups();
    for (const std::string filter : {"q", "percent"}) {
        Options options;
        filter_option.suggest(options, filter);
        const Table genes = method_named("dcp").scored()->fit({groups, {}, options}).gene_statistics;
        std::ifstream file(shared_folder() / "reference/dcp_dce" / ("dcp_" + filter + "0.25.tsv"));
        std::string name, change, links;
        file >> name >> change >> links;
        for (int gene = 0; gene < 20; ++gene) {
            ASSERT_TRUE(file >> name >> change >> links);
            const double ours = genes.get<Numbers>("dcp_change")[gene];
            EXPECT_TRUE(change == "NA" ? std::isnan(ours) : std::abs(ours - std::stod(change)) < 1e-6) << name;
            EXPECT_EQ(genes.get<Integers>("dcp_links")[gene], links == "NA" ? 0 : std::stoi(links)) << name;
        }
    }
}

TEST(Dce, MatchesDcglAndSurvivesItsEmptyBins) {
    SKIP_WITHOUT_SHARED();
    const Coexpression kept = coexpressed_links({asthma_groups(), {}, {}});
    const Fit fit = differential_links(kept, 20, 5);
    const Matrix expected = reference_matrix("dcp_dce/dce_genes.tsv");
    EXPECT_EQ(fit.tables.at("dce_links").rows(), 16);
    for (int gene = 0; gene < 20; ++gene) {
        int column = 0;
        for (const char* name : {"dce_links", "dce_differential", "dce_same", "dce_diff", "dce_switched"}) {
            EXPECT_EQ(fit.gene_statistics.get<Integers>(name)[gene], expected(gene, column++)) << name;
        }
        EXPECT_NEAR(std::pow(10, -fit.gene_statistics.get<Numbers>("dce_score")[gene]), expected(gene, column), 1e-9);
    }
    const std::size_t with_empty_bins = differential_links(kept, 20, 20).tables.at("dce_links").rows();
    EXPECT_GE(with_empty_bins, 8);
    EXPECT_LE(with_empty_bins, 32);
}

TEST(Coexpression, KeepsThePairsThatBenjaminiAndHochbergDo) {
    for (std::uint64_t seed = 0; seed < 5; ++seed) {
        Matrix values = normal_matrix(30, 40, seed);
        values.leftCols(8 * seed).colwise() += 0.7 * normal_matrix(30, 1, 99).col(0);
        const Matrix correlation = correlation_matrix(values, CorrelationKind::pearson);
        std::vector<double> p_values;
        for (int first = 0; first < 40; ++first) {
            for (const double r : correlation.col(first).head(first))
                p_values.push_back(t_two_sided(r * std::sqrt(28 / (1 - r * r)), 28));
        }
        EXPECT_EQ(coexpressed_links({standardised_groups(values, values), {}, {}}).links.size(),
                  std::ranges::count_if(benjamini_hochberg(p_values), [](double q) { return q < 0.25; }));
    }
}

TEST(Partial, MatchesDiffNetFdr) {
    SKIP_WITHOUT_SHARED();
    const PartialComparison comparison = compare_partial_correlations(
        reference_matrix("small/pearson_x.tsv"), 97, reference_matrix("small/pearson_y.tsv"), 97,
        {.of_methods = {{"tolerance", 1e-12}, {"iterations", std::int64_t{100'000}}}});
    EXPECT_EQ(comparison.level, 14);
    const Matrix error = (comparison.z - reference_matrix("xia/w_pcor.tsv")).triangularView<Eigen::StrictlyLower>();
    EXPECT_LT(largest_difference(error, Matrix::Zero(20, 20)), 1e-7);
}

TEST(Partial, WithoutAPenaltyTheEstimatesAreTheSamplePartialCorrelations) {
    Matrix values = normal_matrix(60, 30, 3);
    values.rightCols(29) += 0.5 * values.leftCols(29).eval();
    const Matrix correlation = correlation_matrix(values, CorrelationKind::pearson);
    NodewiseLasso<double> lasso(correlation, 1e-12, 100'000);
    ASSERT_TRUE(lasso.solve(0.2) && lasso.solve(1e-12));
    Matrix estimates;
    lasso.partial_correlations(estimates);
    const Matrix precision = *positive_definite_inverse(correlation);
    for (int i = 0; i < 30; ++i) {
        for (int j = 0; j < i; ++j) {
            EXPECT_NEAR(estimates(i, j), -precision(i, j) / std::sqrt(precision(i, i) * precision(j, j)), 1e-8);
        }
    }
}

TEST(Partial, SinglePrecisionGivesTheSameComparison) {
    Matrix values = normal_matrix(120, 70, 4);
    values.rightCols(69) += 0.7 * values.leftCols(69).eval();
    const auto compare = [&](double tolerance) {
        return compare_partial_correlations(
            correlation_matrix(Matrix(values.topRows(60)), CorrelationKind::pearson), 60,
            correlation_matrix(Matrix(values.bottomRows(60)), CorrelationKind::pearson), 60,
            {.of_methods = {{"tolerance", tolerance}, {"iterations", std::int64_t{10'000}}}});
    };
    const PartialComparison single = compare(1e-5), exact = compare(1e-12);
    EXPECT_EQ(single.level, exact.level);
    EXPECT_LT(largest_difference((single.z - exact.z).triangularView<Eigen::StrictlyLower>(), Matrix::Zero(70, 70)),
              1e-3);
}

TEST(Partial, TheSearchFindsTheBetterOfTwoDipsAndSparesTheDenseLassos) {
    for (const double high : {25.0, 33.4, 38.9}) {
        for (const double low : {6.1, 9.5, 12.0}) {
            // Zero at both levels, and steep below the lower.
            const auto excess = [&](int level) { return (level - high) * (level - low) / (level * level); };
            std::vector<int> tried, all(highest_level);
            search_levels(0.1, [&](int level) {
                tried.push_back(level);
                return TailExcess::Constant(excess(level)).eval();
            });
            std::iota(all.begin(), all.end(), 1);
            const auto size = [&](int level) { return std::abs(excess(level)); };
            EXPECT_EQ(size(std::ranges::min(tried, {}, size)), size(std::ranges::min(all, {}, size)));
            EXPECT_GE(std::ranges::min(tried), low - 3);
            EXPECT_LT(tried.size(), 25);
        }
    }
}

TEST(Dingo, MatchesIdingoAtItsNumberOfSteps) {
    SKIP_WITHOUT_SHARED();
    Matrix values(194, 20);
    values << reference_matrix("small/x.tsv"), reference_matrix("small/y.tsv");
    const Eigen::ArrayXXi rows = reference_matrix("dingo/resamples_b10.tsv").array().cast<int>() - 1;
    std::vector<std::vector<int>> resamples;
    for (const auto column : rows.colwise()) resamples.emplace_back(column.begin(), column.end());
    for (const Index steps : {50, 1000}) {
        const DingoFit fit = dingo(values, 97, resamples, {1e-12, steps});
        const std::string ending = "_em" + std::to_string(steps) + ".tsv";
        EXPECT_NEAR(fit.shared_penalty, 0.0187381742286, 1e-12);
        EXPECT_FALSE(fit.em_converged);
        EXPECT_LT(largest_difference(fit.cases, reference_matrix("dingo/r1" + ending)), 1e-7);
        EXPECT_LT(largest_difference(fit.control, reference_matrix("dingo/r2" + ending)), 1e-7);
        if (steps != 50) continue;
        EXPECT_LT(largest_difference(fit.z, reference_matrix("dingo/score_em50_b10.tsv")), 1e-6);
    }
}

TEST(ComparisonMethods, SurviveFewSamplesConstantGenesAndCopies) {
    Groups groups = standardised_groups(normal_matrix(9, 24, 1), normal_matrix(12, 24, 2));
    groups.each[1].values.col(0).setZero();
    groups.each[1].values.col(1).setZero();
    groups.each[0].values.col(1).setZero();
    groups.each[1].values.col(3) = groups.cases().col(2);
    groups.each[0].values.col(3) = groups.control().col(2);
    groups.each[1].values.col(5) = -groups.cases().col(4);
    const EdgeSpace space;
    for (const char* name : {"glasso", "jgl", "cnjgl", "pnjgl", "tdjgl", "dingo", "dcp", "dce", "partial"}) {
        const Method& method = method_named(name);
        SCOPED_TRACE(method.name);
        Options options;
        bootstraps_option.suggest(options, 5);
        method.resolve(options, {});
        Fit fit;
        if (method.penalised() == nullptr) {
            fit = (method.scored() != nullptr ? method.scored()->fit
                                              : std::get<Ranked>(method.estimator).fit)({groups, space, options});
        } else {
            const auto model = method.penalised()->model({groups, space, options});
            EXPECT_TRUE(model->solve(model->largest_penalty()).changes.empty());
            const PenaltySolution solution = model->solve(0.15);
            EXPECT_EQ(solution.ending, Ending::converged);
            for (const PairChange& pair : solution.changes)
                fit.edges.push_back({.source = pair.first, .target = pair.second, .at_penalty = true});
            model->describe(fit);
        }
        ASSERT_FALSE(fit.edges.empty());
        for (const Edge& edge : fit.edges) {
            EXPECT_TRUE(std::isfinite(edge.score) && std::abs(edge.case_value) <= 1 &&
                        std::abs(edge.control_value) <= 1);
        }
        const auto planted =
            std::ranges::find_if(fit.edges, [](const Edge& edge) { return edge.source == 4 && edge.target == 5; });
        ASSERT_NE(planted, fit.edges.end());
        if (method.name != "dingo") {
            EXPECT_LT(planted->difference, 0);
        }
    }
}

TEST(PenalisedMethods, WithAPriorOnlyItsPairsDifferAndWeightsOrderThem) {
    Matrix cases = normal_matrix(400, 8, 1);
    for (const int target : {1, 3, 5}) cases.col(target) += cases.col(target - 1);
    const Groups groups = standardised_groups(cases, normal_matrix(400, 8, 2));
    EdgeSpace space;
    space.keep_listed({{1, 0, 0.3F}, {0, 1, 1}, {2, 3, 0.3F}, {6, 7, 1}});
    for (const char* name : {"ldgm", "dtrace", "constrained-l1", "glasso", "jgl", "cnjgl", "pnjgl", "tdjgl"}) {
        const Method& method = method_named(name);
        Options options;
        method.resolve(options, {});
        const auto model = method.penalised()->model({groups, space, options});
        std::vector<int> entered;
        for (int step = 0; step < 22; ++step) {
            for (const PairChange& pair : model->solve(std::pow(0.88, step) * model->largest_penalty()).changes) {
                EXPECT_TRUE(space.allows_pair(pair.first, pair.second)) << name;
                if (pair.first < 6) entered.push_back(pair.first);
            }
        }
        // The weighty pair has several steps to itself.
        EXPECT_GT(std::ranges::find(entered, 2) - entered.begin(), 3) << name;
        EXPECT_GT(std::ranges::count(entered, 2), 0) << name;
    }
}

TEST(StrongestPairs, KeepsTheStrongestWhenThereAreTooMany) {
    StrongestPairs strongest;
    constexpr int offered = 2 * most_scored_pairs + 1000;
    for (int pair = 0; pair < offered; ++pair) strongest.add(pair, 0, pair * 7919LL % offered);
    const std::vector<ScoredPair> kept = std::move(strongest).take();
    EXPECT_EQ(kept.size(), most_scored_pairs);
    EXPECT_EQ(std::ranges::min(kept, {}, &ScoredPair::score).score, offered - most_scored_pairs);
}

}  // namespace
}  // namespace rewired::test
