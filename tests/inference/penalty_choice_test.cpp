#include "inference/penalty_choice.hpp"

#include <algorithm>
#include <functional>

#include "inference/penalty_path.hpp"
#include "inference/stability.hpp"
#include "support/reference.hpp"

namespace rewired::test {
namespace {

const MethodOption<double> fails_below{.name = "fails-below", .usual = 0};

/// Gene 0 and gene k differ below the penalty 1 - k / 100. Under `fails_below` the solutions hold NaN.
class StaircaseModel final : public PenalisedModel {
public:
    explicit StaircaseModel(const Problem& problem) : problem_(problem) {}

    [[nodiscard]] double largest_penalty() const override { return 0.99; }

    PenaltySolution solve(double penalty) override {
        last_penalty_ = penalty;
        PenaltySolution solution;
        for (int gene = 1; gene < problem_.groups.genes(); ++gene) {
            const double size = 1 - gene / 100.0 - penalty;
            if (size > 0)
                solution.changes.push_back({0, gene, penalty < fails_below(problem_.options) ? missing : size});
        }
        return solution;
    }

    void describe(Fit& fit) override { fit.tables["described"] = {{{"penalty", Numbers{last_penalty_}}}}; }

private:
    const Problem& problem_;
    double last_penalty_ = 0;
};

Fit fit_staircase(const Options& options, const EdgeSpace& space = {}) {
    const Method method{.estimator = Penalised{[](const Problem& problem) -> std::unique_ptr<PenalisedModel> {
                            return std::make_unique<StaircaseModel>(problem);
                        }}};
    const Groups groups = Groups::of_two(Samples::Zero(8, 90), Samples::Zero(8, 90));
    return fit_penalised(method, {groups, space, options}, {}, {}, {});
}

std::int64_t edges_at_penalty(const Fit& fit) {
    return std::ranges::count_if(fit.edges, &Edge::at_penalty);
}

TEST(PenaltyChoice, RanksByEntryThenSizeAndGoesPastTheChosenPenalty) {
    Fit fit = fit_staircase({.lambda = 0.695});
    EXPECT_EQ(edges_at_penalty(fit), 30);
    ASSERT_EQ(fit.edges.size(), 89);
    std::ranges::sort(fit.edges, {}, &Edge::target);
    EXPECT_EQ(std::ranges::adjacent_find(fit.edges, std::less_equal<>(), &Edge::score), fit.edges.end());
    EXPECT_NEAR(fit.edges[0].difference, 0.99 - 0.695, 1e-12);
    EXPECT_EQ(fit.tables["described"].get<Numbers>("penalty")[0], 0.695);
    const Flags& chosen = fit.tables["path"].get<Flags>("chosen");
    EXPECT_EQ(std::count(chosen.begin(), chosen.end(), true), 1);
}

TEST(PenaltyChoice, FindsThePenaltyForANumberOfAllowedEdges) {
    for (const std::int64_t edges : {1, 7, 50}) EXPECT_EQ(edges_at_penalty(fit_staircase({.edges = edges})), edges);
    std::vector<bool> is_source(90);
    for (const int gene : {10, 20, 30, 40}) is_source[gene] = true;
    EdgeSpace space;
    space.keep_roles(is_source, std::vector(90, true));
    const Fit fit = fit_staircase({.edges = 3}, space);
    EXPECT_EQ(edges_at_penalty(fit), 3);
    for (const Edge& edge : fit.edges) EXPECT_TRUE(space.allows(edge.source, edge.target));
    const Groups groups = Groups::of_two(Samples::Zero(8, 90), Samples::Zero(8, 90));
    EXPECT_EQ(allowed_pairs({groups, space, {}}), 4 * 86 + 6);
}

TEST(PenaltyChoice, SaysWhyAHugeNumberOfEdgesIsNotReached) {
    const Fit fit = fit_staircase({.edges = 1'000'000'000});
    EXPECT_EQ(edges_at_penalty(fit), 89);
    EXPECT_NE(fit.notes.back().find("no more edges enter"), std::string::npos);
}

TEST(PenaltyChoice, NeverSelectsASolutionThatHoldsNaN) {
    const Fit fit = fit_staircase({.lambda = 0.3, .of_methods = {{"fails-below", 0.5}}});
    EXPECT_FALSE(fit.converged);
    EXPECT_FALSE(fit.penalty);
    EXPECT_EQ(edges_at_penalty(fit), 0);
    EXPECT_GT(fit.edges.size(), 30);
    for (const Edge& edge : fit.edges) EXPECT_GT(edge.difference, 0);
    EXPECT_EQ(fit.tables.at("path").get<Texts>("ending").back(), "unbounded");
}

TEST(Stability, IsDisagreementOverThatByChance) {
    // All have pair 1 from the first penalty on, and at the second each also has two pairs of its own.
    std::vector<SubsampleSupport> subsamples(4);
    for (std::int64_t k = 0; k < 4; ++k) subsamples[k] = {{1, 10 + k, 20 + k}, {7, 6, 6}, k == 0 ? 2 : 3};
    const StabilityCurve curve = stability_curve(subsamples, 100);
    EXPECT_EQ(curve.edges, (Numbers{1, 3}));
    EXPECT_EQ(curve.instability[0], 0);
    EXPECT_NEAR(curve.instability[1], 2 / (3 * 0.97), 1e-12);
    EXPECT_EQ(stable_penalty(curve), 0);
}

TEST(Stability, ChoosesTheLeastPenaltyNearTheMinimum) {
    const Numbers edges{1, 5, 20, 50};
    EXPECT_EQ(stable_penalty({edges, {0.8, 0.6, 0.62, 0.68}}), 2);
    EXPECT_EQ(stable_penalty({edges, {0.0, 0.6, 0.45, 0.55}}), 2);
    EXPECT_FALSE(stable_penalty({edges, {0.9, 0.72, 0.8, 0.85}}));
}

TEST(Stability, GivesUpOnlyWhereNoLaterPenaltyCanBeChosen) {
    EXPECT_TRUE(is_past_hope({{8, 30, 120}, {0.5, 0.7, 0.88}}, 450));
    // Noise, with too few edges left to come for any agreement to grow.
    EXPECT_TRUE(is_past_hope({{600}, {0.98}}, 1500));
    // Still stable, still improving, too early, and within its error of the bound.
    EXPECT_FALSE(is_past_hope({{8, 30, 120}, {0.1, 0.2, 0.45}}, 450));
    EXPECT_FALSE(is_past_hope({{100, 200, 400}, {0.98, 0.96, 0.92}}, 3000));
    EXPECT_FALSE(is_past_hope({{8, 30, 120}, {0.5, 0.7, 0.88}}, 3000));
    EXPECT_FALSE(is_past_hope({{8, 30}, {0.1, 0.6}}, 100));
}

}  // namespace
}  // namespace rewired::test
