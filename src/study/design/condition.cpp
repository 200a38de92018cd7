#include "study/design/condition.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace rewired {
namespace {

GroupRows rows_by_group(const std::vector<int>& groups, int count) {
    GroupRows rows(count);
    for (int row = 0; row < groups.size(); ++row) {
        if (groups[row] != left_out) rows[groups[row]].push_back(row);
    }
    return rows;
}

double trait_mean(const std::vector<double>& trait) {
    return std::accumulate(trait.begin(), trait.end(), 0.0) / static_cast<double>(trait.size());
}

double interpolated_quantile(const std::vector<double>& sorted, double share) {
    const double place = share * static_cast<double>(sorted.size() - 1);
    const auto below = static_cast<std::size_t>(place);
    return std::lerp(sorted[below], sorted[below + 1], place - static_cast<double>(below));
}

std::vector<int> each_its_own(std::size_t samples) {
    std::vector<int> sources(samples);
    std::iota(sources.begin(), sources.end(), 0);
    return sources;
}

}  // namespace

GroupRows Condition::rows() const {
    return rows_by_group(groups, count());
}

std::vector<int> Condition::values() const {
    if (!is_trait()) return groups;
    std::vector<double> distinct = trait;
    std::ranges::sort(distinct);
    distinct.erase(std::ranges::unique(distinct).begin(), distinct.end());
    std::vector<int> ranks(trait.size());
    std::ranges::transform(trait, ranks.begin(),
                           [&](double value) { return std::ranges::lower_bound(distinct, value) - distinct.begin(); });
    return ranks;
}

Condition trait_condition(std::string column, std::vector<double> trait) {
    const double mean = trait_mean(trait);
    std::vector<int> groups(trait.size());
    std::ranges::transform(trait, groups.begin(), [&](double value) { return value > mean ? 1 : 0; });
    std::vector<std::string> levels = {"low " + column, "high " + column};
    return {std::move(column), std::move(levels), std::move(groups), std::move(trait)};
}

TraitSummary trait_summary(const Condition& condition) {
    std::vector<double> sorted = condition.trait;
    std::ranges::sort(sorted);
    TraitSummary summary{interpolated_quantile(sorted, 0.1), interpolated_quantile(sorted, 0.9)};
    const Labelling observed(condition);
    for (const int group : {0, 1}) {
        const std::vector<int>& rows = observed.rows[group];
        for (const int row : rows)
            summary.weighted_means[group] += observed.weights[row] * condition.trait[row] / std::ssize(rows);
    }
    return summary;
}

Labelling::Labelling(const Condition& condition, std::vector<int> sources)
    : taken_from(std::move(sources)), groups(taken_from.size()) {
    std::ranges::transform(taken_from, groups.begin(),
                           [&](int source) { return source == left_out ? left_out : condition.groups[source]; });
    rows = rows_by_group(groups, condition.count());
    if (!condition.is_trait()) return;
    const double mean = trait_mean(condition.trait);
    weights = Vector::Zero(std::ssize(groups));
    for (const std::vector<int>& group : rows) {
        double total = 0;
        for (const int row : group) total += weights[row] = std::abs(condition.trait[taken_from[row]] - mean);
        for (const int row : group) weights[row] = total > 0 ? weights[row] * std::ssize(group) / total : 1;
    }
}

Labelling::Labelling(const Condition& condition) : Labelling(condition, each_its_own(condition.groups.size())) {}

}  // namespace rewired
