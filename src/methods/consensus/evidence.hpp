#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "methods/consensus/constants.hpp"
#include "numeric/fisher_z.hpp"

namespace rewired::consensus {

/// The variances and the covariance of two genes, with or without others held fixed.
struct Moments {
    float first = 0;
    float second = 0;
    float cross = 0;
    /// One over the variance of the transformed correlation.
    float precision = 0;

    [[nodiscard]] float correlation() const { return bounded_correlation(cross / std::sqrt(first * second)); }
    [[nodiscard]] float squared_z() const { return std::pow(fisher_transform(correlation()), 2.0F) * precision; }
    [[nodiscard]] Moments swapped() const { return {second, first, cross, precision}; }
    /// Of the second gene on the first.
    [[nodiscard]] float slope() const { return cross / first; }
    [[nodiscard]] float residual() const { return second * (1 - correlation() * correlation()); }
};

/// A pair of genes in one group, and in all the others together.
struct Contrast {
    Moments apart;
    Moments rest;
    /// The ratio of their correlations that noise would give an unchanged pair.
    float attenuation = 1;

    [[nodiscard]] Contrast swapped() const { return {apart.swapped(), rest.swapped(), attenuation}; }
    [[nodiscard]] float variance() const { return 1 / apart.precision + 1 / rest.precision; }
    [[nodiscard]] float z() const {
        return (fisher_transform(apart.correlation()) - fisher_transform(rest.correlation())) / std::sqrt(variance());
    }
    /// The squared z-score of the relation on the side where it is weaker.
    [[nodiscard]] float weaker_relation() const { return std::min(apart.squared_z(), rest.squared_z()); }
    [[nodiscard]] float slope_change() const { return apart.slope() - rest.slope(); }
    [[nodiscard]] float slope_error() const {
        return std::sqrt(apart.residual() / apart.first / apart.precision +
                         rest.residual() / rest.first / rest.precision);
    }
    /// The squared z-score of the log ratio of two variances, one from each side.
    [[nodiscard]] float variance_change(float in_apart, float in_rest) const {
        const float change = std::log(in_apart / in_rest);
        return change * change / (2 * variance());
    }
};

/// Sets the average of the groups for which `is_apart` holds against that of the others.
template <typename IsApart, typename MomentsIn>
Contrast split_contrast(int groups, const IsApart& is_apart, const MomentsIn& moments_in) {
    Contrast sums;
    for (int group = 0; group < groups; ++group) {
        const auto [first, second, cross, precision] = moments_in(group);
        Moments& sum = is_apart(group) ? sums.apart : sums.rest;
        sum = {sum.first + precision * first, sum.second + precision * second, sum.cross + precision * cross,
               sum.precision + precision};
    }
    const auto mean = [](const Moments& sum) {
        return Moments{sum.first / sum.precision, sum.second / sum.precision, sum.cross / sum.precision, sum.precision};
    };
    return {mean(sums.apart), mean(sums.rest)};
}

/// Sets one of so many groups against the average of the others.
template <typename MomentsIn>
Contrast contrast_of(int groups, int apart, const MomentsIn& moments_in) {
    if (groups == 2) return {moments_in(apart), moments_in(1 - apart)};
    return split_contrast(groups, [&](int group) { return group == apart; }, moments_in);
}

inline float probability_of(float evidence) {
    return 1 / (1 + std::exp(std::min(-evidence / 2, 80.0F)));
}

/// Minus twice the log likelihoods of a pair that is absent on one side, reversed, or of another size.
std::array<float, 3> kind_misfits(const Contrast& view);

/// The odds that a pair changed, against its being unrelated, or equally related in all groups but for noise.
class Evidence {
public:
    /// Of so many tests, a share `related` are of pairs that are related.
    Evidence(double tests, double related, double samples_a_group);

    /// A change against `sign` counts as none. `replacement` is the evidence that other genes would gain if the pair
    /// were unrelated.
    [[nodiscard]] float operator()(const Contrast& view, float sign, float replacement = 0) const;

    /// Pairs with less are not examined: by chance, at most `ordinary_pairs` have more.
    static float least() { return -2 * std::log(ordinary_pairs / expected_changes); }

    /// About the z-score of a lone gained edge that has this evidence. Below `least` it only orders the pairs.
    [[nodiscard]] float score(float evidence) const;

private:
    float log_unrelated_;
    float log_prior_;
    float relation_price_;
};

}  // namespace rewired::consensus
