#include "inference/q_values.hpp"

#include <algorithm>
#include <numeric>

namespace rewired {
namespace {

std::vector<std::size_t> rising_order(std::span<const double> values) {
    std::vector<std::size_t> order(values.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t k) { return values[k]; });
    return order;
}

}  // namespace

std::vector<double> expected_by_chance(const ScoreCounts& null, std::int64_t permutations,
                                       std::span<const double> scores, double least_score) {
    std::vector<std::size_t> order = rising_order(scores);
    std::ranges::reverse(order);
    std::vector<double> falling, expected(scores.size(), static_cast<double>(scores.size()));
    for (const std::size_t k : order) {
        if (scores[k] >= least_score) falling.push_back(scores[k]);
    }
    const std::vector<std::int64_t> reaching = null.reaching(falling);
    for (std::size_t rank = 0; rank < falling.size(); ++rank)
        expected[order[rank]] = static_cast<double>(1 + reaching[rank]) / static_cast<double>(1 + permutations);
    return expected;
}

std::vector<double> q_values_from_chance(std::span<const double> expected) {
    const std::vector<std::size_t> order = rising_order(expected);
    std::vector<double> q_values(expected.size());
    double best = 1;
    for (std::size_t rank = order.size(); rank > 0; --rank) {
        best = std::min(best, expected[order[rank - 1]] / static_cast<double>(rank));
        q_values[order[rank - 1]] = best;
    }
    return q_values;
}

std::vector<double> local_rates(std::span<const double> expected_false) {
    const auto up_to = [&](std::size_t count) { return count == 0 ? 0 : expected_false[count - 1]; };
    const auto slope = [&](std::size_t from, std::size_t to) {
        return (up_to(to) - up_to(from)) / static_cast<double>(to - from);
    };
    std::vector<std::size_t> corners{0};
    for (std::size_t count = 1; count <= expected_false.size(); ++count) {
        while (corners.size() > 1 && slope(corners.end()[-2], corners.back()) >= slope(corners.back(), count))
            corners.pop_back();
        corners.push_back(count);
    }
    std::vector<double> rates;
    for (std::size_t k = 1; k < corners.size(); ++k) rates.resize(corners[k], slope(corners[k - 1], corners[k]));
    return rates;
}

void join_families(std::vector<std::vector<double>>& q_values) {
    std::vector<double> all, firsts;
    for (const std::vector<double>& family : q_values) {
        all.insert(all.end(), family.begin(), family.end());
        firsts.push_back(std::ranges::min(family));
    }
    std::vector<double> sorted = all;
    std::ranges::sort(sorted);
    std::ranges::sort(firsts);
    for (double& level : all) {
        const auto found = std::ranges::upper_bound(sorted, level) - sorted.begin();
        const auto without_any = firsts.end() - std::ranges::upper_bound(firsts, level);
        level *= static_cast<double>(found + without_any);
    }
    const std::vector<double> joined = q_values_from_chance(all);
    auto next = joined.begin();
    for (std::vector<double>& family : q_values) {
        for (double& q : family) q = std::max(q, *next++);
    }
}

}  // namespace rewired
