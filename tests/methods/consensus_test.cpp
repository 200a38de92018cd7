#include <gtest/gtest.h>

#include <set>

#include "methods/consensus/hidden_causes.hpp"
#include "methods/consensus/pair_screen.hpp"
#include "numeric/correlation/byte_correlations.hpp"
#include "support/reference.hpp"
#include "support/vector_targets.hpp"

namespace rewired::consensus {
namespace {

TEST(ByteCorrelations, AreNearTheExactOnesAndEqualOnEveryProcessor) {
    const Samples values =
        test::standardised_groups(test::normal_matrix(51, 250, 1), test::normal_matrix(8, 250, 2)).cases();
    const ByteCorrelations bytes(values);
    const CorrelationBlocks exact(values);
    Eigen::MatrixXf first(ByteTile::side, ByteTile::side);
    multiply_bytes(bytes.tile(0, ByteCorrelations::side), first.data());
    for (int column = 0; column < ByteCorrelations::side; ++column) {
        const auto gene = static_cast<int>(ByteCorrelations::side) + column;
        for (int row = 0; row < ByteCorrelations::side; ++row)
            ASSERT_NEAR(first(row, column), gene < 250 ? exact.between(row, gene) : 0, 0.1 / std::sqrt(51));
    }
    test::on_every_vector_target([&] {
        Eigen::MatrixXf tile(ByteTile::side, ByteTile::side);
        multiply_bytes(bytes.tile(0, ByteCorrelations::side), tile.data());
        EXPECT_TRUE(tile == first);
    });
}

TEST(ByteCorrelations, ListTheGapsOfTheWrittenTiles) {
    constexpr float gap = 0.4F;
    const Groups groups = test::standardised_groups(test::normal_matrix(51, 300, 1), test::normal_matrix(30, 300, 2));
    const ByteCorrelations cases(groups.cases()), control(groups.control());
    const ByteTile first = cases.tile(0, ByteCorrelations::side), second = control.tile(0, ByteCorrelations::side);
    std::vector<float> a(ByteTile::side * ByteTile::side), b(a.size());
    multiply_bytes(first, a.data());
    multiply_bytes(second, b.data());
    test::on_every_vector_target([&] {
        std::vector<int> places(a.size());
        places.resize(list_byte_gaps(first, second, gap, places.data()));
        std::ranges::sort(places);
        EXPECT_GT(places.size(), 1000);
        for (int place = 0; place < std::ssize(a); ++place) {
            const float excess = std::abs(FisherZ::gap(a[place], b[place])) - gap;
            if (std::abs(excess) < 1e-6) continue;
            ASSERT_EQ(std::ranges::binary_search(places, place), excess > 0);
        }
    });
}

TEST(PairScreen, SeesTheSmallChangesOfAnAtlas) {
    constexpr int genes = 200;
    const Samples unrelated = std::sqrt(float{genes}) * Samples::Identity(genes, genes);
    Groups groups = Groups::of_two(unrelated, unrelated);
    groups.each[1].values(3, 7) = 0.007F * unrelated(3, 3);
    for (Group& group : groups.each) group.worth = 1e6 / genes;
    const PairMeasure size = [](const Contrast& view, float sign) { return view.z() * sign; };
    const auto found = screen_pairs(Network(groups, 0), {}, size, {.least_z = 4, .most_pairs = 10});
    ASSERT_EQ(found.size(), 1);
    EXPECT_EQ(std::pair(found[0].first, found[0].second), std::pair(3, 7));
}

TEST(PairScreen, LosesNoPairToBytes) {
    constexpr int genes = CorrelationBlocks::most_genes_held + 50;
    constexpr float least_z = 3.5;
    Groups groups = test::standardised_groups(test::normal_matrix(30, genes, 1), test::normal_matrix(41, genes, 2));
    for (const bool three : {false, true}) {
        if (three)
            groups.each.push_back(
                test::standardised_groups(test::normal_matrix(35, genes, 3), test::normal_matrix(35, genes, 4))
                    .each[0]);
        for (Group& group : groups.each) group.rows.resize(group.values.rows());
        const Network network(groups);
        const PairMeasure size = [](const Contrast& view, float sign) { return view.z() * sign; };
        std::set<std::pair<int, int>> found, expected;
        for (const ScreenedPair& pair : screen_pairs(network, {}, size, {.least_z = least_z, .most_pairs = 100'000})) {
            if (pair.second >= genes - 60) found.emplace(pair.first, pair.second);
        }
        for (int second = genes - 60; second < genes; ++second) {
            for (int first = 0; first < second; ++first) {
                for (int apart = 0; apart < network.count(); ++apart) {
                    if (std::abs(network.contrast(first, second, apart).z()) >= least_z)
                        expected.emplace(first, second);
                }
            }
        }
        EXPECT_GT(expected.size(), 50);
        EXPECT_EQ(found, expected);
    }
}

TEST(Regression, ChoosesTheRegulatorsOfEitherGroupAndNotTheirStandIn) {
    Matrix cases = test::normal_matrix(200, 30, 3), control = test::normal_matrix(200, 30, 4);
    cases.col(0) += cases.col(1) + cases.col(2);
    control.col(0) += control.col(1) + control.col(2) + 0.6 * control.col(3);
    for (Matrix* group : {&cases, &control}) group->col(4) = 0.5 * group->col(4) + group->col(1) + group->col(2);
    const Groups groups = test::standardised_groups(cases, control);
    const Network network(groups);
    Regression regression(network);
    regression.start(std::vector{0, 1, 2, 3, 4, 5, 6});
    regression.grow(6);
    regression.prune();
    for (int position = 1; position <= 6; ++position) EXPECT_EQ(regression.holds(position), position <= 3);
}

TEST(HiddenCauses, TakeAModuleButNotAHub) {
    const auto causes_among_genes_from = [](Index first) {
        Matrix values = test::normal_matrix(400, 121, 5);
        values.middleCols(1, 30).colwise() += values.col(0).eval();
        const Groups groups =
            test::standardised_groups(values.block(0, first, 200, 120), values.block(200, first, 200, 120));
        const PooledScores pooled = pool_groups(groups);
        return find_hidden_causes(groups, pooled, related_genes(pooled.values, {}, 20)).cols();
    };
    EXPECT_EQ(causes_among_genes_from(0), 0);
    EXPECT_EQ(causes_among_genes_from(1), 1);
}

}  // namespace
}  // namespace rewired::consensus
