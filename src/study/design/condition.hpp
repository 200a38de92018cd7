#pragma once

#include <array>
#include <string>
#include <vector>

#include "numeric/matrix.hpp"

namespace rewired {

/// Correlations over fewer samples are too noisy to compare.
inline constexpr int fewest_samples = 8;

/// The samples of each group.
using GroupRows = std::vector<std::vector<int>>;

/// What the samples are compared by: a factor of two or more levels, or a number.
struct Condition {
    /// The column of the sample table.
    std::string column;
    /// The names of the groups. Of two, the controls come first.
    std::vector<std::string> levels;
    /// Each sample's group. A trait has two: up to its mean, and above it.
    std::vector<int> groups;
    /// Each sample's number. Empty for a factor.
    std::vector<double> trait{};

    [[nodiscard]] int count() const { return static_cast<int>(levels.size()); }
    [[nodiscard]] bool is_trait() const { return !trait.empty(); }
    [[nodiscard]] GroupRows rows() const;
    /// Each sample's group, or for a trait the rank of its number among the distinct ones.
    [[nodiscard]] std::vector<int> values() const;
};

Condition trait_condition(std::string column, std::vector<double> trait);

struct TraitSummary {
    /// The 10th and 90th percentiles.
    double low = 0;
    double high = 0;
    /// The trait's mean in each group, under the group's weights. A group's correlation is the relation at that value.
    std::array<double, 2> weighted_means{};
};

TraitSummary trait_summary(const Condition& condition);

inline constexpr int left_out = -1;

/// The condition as a permutation or a subsample deals it out.
struct Labelling {
    /// For each sample, the sample whose condition it takes, or `left_out`.
    std::vector<int> taken_from;
    /// Each sample's group, or `left_out`.
    std::vector<int> groups;
    GroupRows rows;
    /// For a trait, each sample's distance from its mean, scaled to average 1 in each group. Empty for a factor.
    Vector weights;

    Labelling(const Condition& condition, std::vector<int> sources);
    /// As observed.
    explicit Labelling(const Condition& condition);
};

}  // namespace rewired
