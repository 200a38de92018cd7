#include "inference/permutation_null.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "base/random.hpp"
#include "inference/global_test.hpp"
#include "inference/intervals.hpp"
#include "inference/q_values.hpp"

namespace rewired {
namespace {

std::vector<ScoredPair> noise_scores(Random& random) {
    std::vector<ScoredPair> pairs;
    for (int b = 0; b < 12; ++b) {
        for (int a = 0; a < b; ++a) pairs.push_back({a, b, static_cast<float>(std::abs(random.normal()))});
    }
    return pairs;
}

}  // namespace

TEST(ScoreCounts, NeverCountsTooFewAndErrsByAThousandthAtMost) {
    Random random(1, "test");
    ScoreCounts counts;
    std::vector<float> all;
    for (int part = 0; part < 5; ++part) {
        std::vector<float> scores(500);
        for (float& score : scores) score = static_cast<float>(std::exp(random.normal()));
        counts += ScoreCounts(scores);
        all.insert(all.end(), scores.begin(), scores.end());
    }
    std::vector<double> falling(all.begin(), all.begin() + 200);
    std::ranges::sort(falling, std::greater());
    const std::vector<std::int64_t> reaching = counts.reaching(falling);
    for (std::size_t k = 0; k < falling.size(); ++k) {
        EXPECT_GE(reaching[k], std::ranges::count_if(all, [&](float score) { return score >= falling[k]; }));
        EXPECT_LE(reaching[k], std::ranges::count_if(all, [&](float score) { return score >= 0.9989 * falling[k]; }));
    }
    EXPECT_LE(counts.reaching(std::vector{1.0001 * counts.score_reached_by(10)})[0], 10);
}

TEST(PermutationNull, QValuesFollowTheFormula) {
    PermutationNull null(2);
    for (int k = 0; k < 10; ++k) null.add(summarise_scores({{0, 1, k < 3 ? 3.0F : 1.0F}}, 2));
    const std::vector<double> q = null.edge_q_values(std::vector{9.0, 8.0, 7.0, 6.0, 2.0, 0.5, 1e-4}, 0.06);
    const std::vector<double> expected = {0.06, 0.06, 0.06, 0.06, 2 * 0.4 / 5, 2 * 1.1 / 6, 1};
    for (std::size_t k = 0; k < q.size(); ++k) EXPECT_NEAR(q[k], expected[k], 1e-12);
}

TEST(PermutationNull, SureEdgesCarryNoTailOfFalseOnes) {
    PermutationNull null;
    for (int k = 0; k < 100; ++k) null.add(summarise_scores({{0, 1, 1.0F}}, 2));
    const std::vector<double> scores(32, 9);
    std::vector<double> doubts(30, 0);
    doubts.insert(doubts.end(), {0.3, 0.9});
    const std::vector<double> q = null.edge_q_values(scores, 0.01, doubts);
    EXPECT_NEAR(q[30], 0.3 * 0.3 * 0.3, 1e-12);
    EXPECT_NEAR(q[31], 0.9 * 0.9 * 0.9, 1e-12);
}

TEST(PermutationNull, MethodsWithoutDoubtsKeepTheirTail) {
    PermutationNull null;
    for (int k = 0; k < 100; ++k) null.add(summarise_scores({{0, 1, 1.0F}}, 2));
    std::vector<double> scores(19, 9);
    scores.push_back(0.5);
    EXPECT_NEAR(null.edge_q_values(scores, 0.01, std::vector<double>(20)).back(), 1.01 / 20, 1e-12);
}

TEST(LocalRates, AreTheSlopesOfTheGreatestConvexMinorant) {
    Random random(3, "test");
    std::vector<double> expected{0};
    for (int k = 0; k < 40; ++k) expected.push_back(expected.back() + std::exp(random.normal() + k / 10.0));
    const std::vector<double> rates = local_rates(std::span(expected).subspan(1));
    ASSERT_EQ(rates.size(), 40);
    for (int k = 0; k < 40; ++k) {
        double most = 0;
        for (int from = 0; from <= k; ++from) {
            double least = INFINITY;
            for (int to = k + 1; to <= 40; ++to) least = std::min(least, (expected[to] - expected[from]) / (to - from));
            most = std::max(most, least);
        }
        EXPECT_NEAR(rates[k], most, 1e-9);
    }
}

TEST(PermutationNull, TestsHoldTheirLevel) {
    constexpr int runs = 600;
    Random random(2, "test");
    double global = 0;
    double genes = 0;
    for (int run = 0; run < runs; ++run) {
        PermutationNull null;
        for (int k = 0; k < 9; ++k) null.add(summarise_scores(noise_scores(random), 12));
        const ScoreSummary observed = summarise_scores(noise_scores(random), 12);
        global += global_p_value({{1, null.global_statistics(observed)}}, INFINITY) <= 0.1 ? 1 : 0;
        genes += static_cast<double>(std::ranges::count(null.gene_evidence(observed).p_values, 0.1)) / 12;
    }
    EXPECT_NEAR(global / runs, 0.1, 0.035);
    EXPECT_NEAR(genes / runs, 0.1, 0.02);
}

TEST(PermutationNull, PermutationsEqualToTheRealLabelsShowNothing) {
    PermutationNull null;
    const ScoreSummary observed = summarise_scores({{0, 1, 5}}, 2);
    for (int k = 0; k < 20; ++k) null.add(observed);
    EXPECT_EQ(global_p_value({{1, null.global_statistics(observed)}}, INFINITY), 1);
}

TEST(Intervals, CoverTheMeanOfWhatWasSelected) {
    Random random(3, "test");
    for (const double mean : {0.0, 1.5, -3.0, 6.0}) {
        int covered = 0;
        for (int shown = 0; shown < 1000;) {
            const double z = mean + random.normal();
            if (std::abs(z) < 2.5) continue;
            const Interval interval = interval_after_selection(z, 2.5);
            covered += interval.low <= mean && mean <= interval.high ? 1 : 0;
            ++shown;
        }
        EXPECT_GE(covered, 930) << mean;
    }
    EXPECT_NEAR(interval_after_selection(10, 2.5).low, 10 - 1.96, 0.001);
}

}  // namespace rewired
