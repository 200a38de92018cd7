#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "numeric/matrix.hpp"

namespace rewired {

/// Lasso fits of variable 0 on the others, in a batch of resamples at once: each resample is one vector lane.
/// Every table here has a row for each resample of the batch.
class LassoBatch {
public:
    static constexpr int resamples = 16;
    using Lanes = Eigen::Matrix<float, resamples, Eigen::Dynamic>;

    /// Takes the covariances of these standardised columns in each resample. `weights` has a column for each sample,
    /// and its rows sum to 1.
    void load(const Samples& columns, const Lanes& weights);

    [[nodiscard]] float covariance(int resample, Index a, Index b) const {
        return covariances_[a * variables_ + b].lanes[resample];
    }

    /// Minimises `sd(residual) + penalty |b|_1`, the square-root lasso, over the `draw` predictors that have the
    /// largest `priorities` in each resample. Both tables have a column for each variable; column 0 is not used.
    Lanes solve(const Lanes& priorities, int draw, float penalty, float tolerance = 2e-3F, int most_passes = 50);

    /// Replaces the non-zero coefficients by least squares on them. Keeps only those whose squared partial correlation
    /// exceeds the critical one for that number of predictors.
    void refit(Lanes& coefficients, std::span<const float> critical_squares);

    /// The place of an entry of a symmetric matrix in its lower triangle, packed by rows.
    static Index in_triangle(Index a, Index b) { return std::max(a, b) * (std::max(a, b) + 1) / 2 + std::min(a, b); }

private:
    /// A vector that straddles two cache lines loads at half the speed.
    struct alignas(64) AlignedColumn {
        std::array<float, resamples> lanes;
    };

    std::vector<AlignedColumn> covariances_, triangle_, scratch_;
    Index variables_ = 0;
};

}  // namespace rewired
