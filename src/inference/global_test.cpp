#include "inference/global_test.hpp"

#include <algorithm>
#include <map>
#include <span>

#include "inference/permutation_null.hpp"

namespace rewired {
namespace {

constexpr double few_splits = 200;

/// For each labelling, the share of all that reach it.
std::vector<double> shares_reaching(const std::vector<double>& statistics) {
    std::vector<double> sorted = statistics, shares;
    std::ranges::sort(sorted);
    for (const double statistic : statistics) {
        const auto reaching = sorted.end() - std::ranges::lower_bound(sorted, least_reaching(statistic));
        shares.push_back(static_cast<double>(reaching) / static_cast<double>(sorted.size()));
    }
    return shares;
}

}  // namespace

double global_p_value(std::vector<LevelEvidence> levels, double splits) {
    std::size_t fewest = levels.front().statistics.size();
    for (const LevelEvidence& level : levels) fewest = std::min(fewest, level.statistics.size());

    std::map<std::size_t, LevelEvidence> joined;
    double total = 0;
    for (LevelEvidence& level : levels) {
        if (splits <= few_splits) level.statistics.resize(fewest);
        const std::vector<double> p_values = shares_reaching(level.statistics);
        LevelEvidence& joint =
            joined.try_emplace(p_values.size(), 0, std::vector<double>(p_values.size())).first->second;
        joint.share += level.share;
        total += level.share;
        for (std::size_t k = 0; k < p_values.size(); ++k)
            joint.statistics[k] = std::max(joint.statistics[k], level.share / p_values[k]);
    }
    double least = 1;
    for (const auto& [labellings, joint] : joined) {
        const double p_value = permutation_p_value(joint.statistics.front(), std::span(joint.statistics).subspan(1));
        least = std::min(least, p_value * total / joint.share);
    }
    return least;
}

}  // namespace rewired
