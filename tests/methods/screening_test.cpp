#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "methods/screen/candidates.hpp"
#include "numeric/linalg/lapack.hpp"
#include "support/reference.hpp"

namespace rewired {
namespace {

Groups noise_groups(Index genes) {
    return test::standardised_groups(test::normal_matrix(30, genes, 1), test::normal_matrix(50, genes, 2));
}

double plain_correlation(const Samples& values, int a, int b) {
    return values.col(a).cast<double>().dot(values.col(b).cast<double>()) / static_cast<double>(values.rows());
}

double plain_change(const Groups& groups, int a, int b) {
    return std::abs(std::atanh(plain_correlation(groups.cases(), a, b)) -
                    std::atanh(plain_correlation(groups.control(), a, b)));
}

std::vector<int> candidates_by_sorting(const Groups& groups, int target) {
    std::vector<int> genes(groups.genes());
    std::iota(genes.begin(), genes.end(), 0);
    std::erase(genes, target);
    std::vector<double> sizes(groups.genes()), changes(groups.genes());
    for (const int gene : genes) {
        sizes[gene] = std::max(std::sqrt(30) * std::abs(plain_correlation(groups.cases(), gene, target)),
                               std::sqrt(50) * std::abs(plain_correlation(groups.control(), gene, target)));
        changes[gene] = plain_change(groups, gene, target);
    }
    std::ranges::sort(genes, {}, [&](int gene) { return -sizes[gene]; });
    std::ranges::sort(genes.begin() + 9, genes.end(), {}, [&](int gene) { return -changes[gene]; });
    genes.resize(12);
    return genes;
}

}  // namespace

TEST(Screening, CandidatesMatchAFullSortWhetherHeldOrStreamed) {
    for (const Index genes : {Index{301}, CorrelationBlocks::most_genes_held + 37}) {
        const Groups groups = noise_groups(genes);
        const auto candidates = screen_candidates(GroupCorrelations(groups), {}, 12);
        for (int target = 0; target < genes; target += 50)
            EXPECT_EQ(candidates[target], candidates_by_sorting(groups, target));
    }
}

TEST(Screening, OnlyRegulatorsAreCandidates) {
    std::vector is_source(20, false);
    is_source[3] = is_source[7] = true;
    EdgeSpace space;
    space.keep_roles(is_source, std::vector(20, true));
    const Groups groups = noise_groups(20);
    const auto candidates = screen_candidates(GroupCorrelations(groups), space, 12);
    EXPECT_EQ(std::set(candidates[0].begin(), candidates[0].end()), (std::set{3, 7}));
    EXPECT_EQ(candidates[3], std::vector{7});
}

TEST(Screening, MostChangedPairsMatchAFullSortOnEveryVectorTarget) {
    const Groups groups = noise_groups(401);
    std::vector<std::pair<double, std::pair<int, int>>> all;
    for (int b = 0; b < 401; ++b) {
        for (int a = 0; a < b; ++a) all.push_back({-plain_change(groups, a, b), {a, b}});
    }
    std::ranges::sort(all);
    std::set<std::pair<int, int>> expected;
    for (const auto& entry : std::span(all).first(100)) expected.insert(entry.second);
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        std::set<std::pair<int, int>> found;
        for (const CorrelatedPair& pair : most_changed_pairs(GroupCorrelations(groups), {}, 100)) {
            found.emplace(pair.first, pair.second);
            EXPECT_NEAR(pair.score, plain_change(groups, pair.first, pair.second) / std::sqrt(1.0 / 27 + 1.0 / 47),
                        1e-4);
        }
        EXPECT_EQ(found, expected);
    }
    hwy::SetSupportedTargetsForTest(0);
}

}  // namespace rewired
