#include "inference/relabellings.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numeric>

#include "inference/global_test.hpp"
#include "inference/q_values.hpp"

namespace rewired {
namespace {

/// Groups of 12, 14, 16 ... samples. Donors give two each.
struct MadeUpPool {
    PooledScores pooled;
    PooledDesign design;

    MadeUpPool(int count, Index columns) {
        Random random(1, "made-up pool");
        Groups groups;
        for (int k = 0; k < count; ++k)
            groups.each.push_back({Samples::NullaryExpr(12 + 2 * k, columns, [&] { return random.normal(); })});
        pooled = pool_groups(groups);
        for (const int row : pooled.rows) design.units.push_back(row / 2);
        design.strata.resize(pooled.rows.size());
    }
};

/// The root of the analysis of variance's chi-square.
double slow_z_score(const Eigen::VectorXf& values, const std::vector<int>& groups, int count) {
    const Vector centred = values.cast<double>().array() - values.cast<double>().mean();
    Vector sums = Vector::Zero(count), sizes = sums;
    for (Index row = 0; row < centred.size(); ++row) {
        sums[groups[row]] += centred[row];
        ++sizes[groups[row]];
    }
    return std::sqrt(sums.cwiseAbs2().cwiseQuotient(sizes).sum() * (sizes.sum() - 1) / centred.squaredNorm());
}

}  // namespace

TEST(Relabellings, AgreeWithRelabellingEachSample) {
    for (int count = 2; count <= 5; ++count) {
        const MadeUpPool made(count, 3);
        const PermutationScheme scheme(made.pooled, made.design, 7);
        Samples z;
        Relabellings(scheme, 0, 20).z_scores(scheme.block_sums(made.pooled.values), z);
        const Condition condition{"", std::vector<std::string>(count), made.pooled.groups};
        for (Index row = 0; row < z.rows(); ++row) {
            Random random(7, "permutation", row - 1);
            const std::vector<int> groups =
                row == 0 ? condition.groups
                         : draw_permutation({made.design.units, made.design.strata}, condition, random).groups;
            for (Index column = 0; column < z.cols(); ++column)
                EXPECT_NEAR(z(row, column), slow_z_score(made.pooled.values.col(column), groups, count), 1e-4);
        }
    }
}

TEST(Relabellings, SequentialPValuesAreCloseToFullOnes) {
    const MadeUpPool made(2, 200);
    const PermutationScheme scheme(made.pooled, made.design, 0);
    const Samples sums = scheme.block_sums(made.pooled.values);
    const std::vector<double> observed = observed_z_scores(scheme, sums);
    const std::vector<double> full = test_family(scheme, sums, observed, 5000).p_values;
    const std::vector<double> sequential = sequential_p_values(scheme, sums, observed, 5000);
    for (std::size_t k = 0; k < full.size(); ++k)
        EXPECT_NEAR(sequential[k], full[k], full[k] < 0.02 ? 1e-12 : 0.4 * full[k]);
    EXPECT_NEAR(std::reduce(full.begin(), full.end()) / 200, 0.5, 0.07);
}

TEST(GlobalTest, HoldsItsLevelWhateverTheLevelsPermutations) {
    Random random(2, "test");
    const auto noise = [&](double share, std::size_t labellings) {
        LevelEvidence level{share, std::vector<double>(labellings)};
        for (double& statistic : level.statistics) statistic = random.normal();
        return level;
    };
    for (const double splits : {70.0, 1e9}) {
        int open = 0;
        for (int run = 0; run < 2000; ++run)
            open += global_p_value({noise(0.4, 50), noise(0.3, 100), noise(0.3, 100)}, splits) <= 0.1 ? 1 : 0;
        EXPECT_NEAR(open / 2000.0, 0.09, 0.025);
    }
}

TEST(GlobalTest, CostsALoneLevelOnlyItsShareAndFewSplitsNothing) {
    LevelEvidence changed{0.4, std::vector<double>(100)};
    changed.statistics[0] = 5;
    const LevelEvidence quiet{0.6, std::vector<double>(1000)};
    EXPECT_DOUBLE_EQ(global_p_value({changed, quiet}, 1e9), 0.01 / 0.4);
    EXPECT_DOUBLE_EQ(global_p_value({changed, quiet}, 70), 0.01);
}

TEST(JoinedFamilies, ChargeALoneFindingForEveryFamilyAndManyFindingsLittle) {
    std::vector<std::vector<double>> lone = {{0.02, 1}, {1, 1}, {1, 1}};
    join_families(lone);
    EXPECT_DOUBLE_EQ(lone[0][0], 0.06);
    std::vector<std::vector<double>> many = {std::vector<double>(100, 0.02), {1, 1}, {1, 1}};
    join_families(many);
    EXPECT_DOUBLE_EQ(many[0][0], 0.02 * 1.02);
}

}  // namespace rewired
