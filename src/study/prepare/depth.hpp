#pragma once

#include "study/design/design.hpp"
#include "study/prepare/measurements.hpp"

namespace rewired {

/// Among fewer genes, what they share is more their own biology than depth.
inline constexpr int genes_that_tell_depth = 50;

/// Each sample's sequencing depth from all genes, with a geometric mean of 1. A few abundant genes do not sway it.
Vector size_factors(const Measurements& counts);

/// The share of the genes that is above its floor in each sample, which stands for depth where counts are not at hand.
Vector detection_rates(const Measurements& values);

/// Of the values in these rows that are not missing; 0 if they are all equal.
double skewness_of(const Vector& values, const std::vector<int>& rows);

/// Corrects counts for depth.
class Depth {
public:
    Depth(Vector size_factors, GroupRows groups);

    [[nodiscard]] const Vector& size_factors() const { return own_; }

    /// log2(1 + count / size factor).
    [[nodiscard]] Vector normalised(const Vector& counts) const;

    /// As `normalised`, after dropping reads at random until the gene is as well covered in each group as in the
    /// others. Counting noise weakens correlations, so the group with fewer reads of a gene would otherwise look
    /// rewired.
    [[nodiscard]] Vector thinned(const Vector& counts, Random& random) const;

    /// The log of each sample's depth, on a scale on which the groups are alike.
    [[nodiscard]] Vector covariate() const;

private:
    Vector own_;
    /// For each sample, the depth at the same quantile of each group.
    Matrix matched_;
    GroupRows groups_;
};

}  // namespace rewired
