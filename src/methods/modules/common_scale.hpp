#pragma once

#include <span>
#include <vector>

#include "methods/modules/modules.hpp"

namespace rewired {

/// A quantity in one group, and the variance of that estimate.
struct Estimate {
    double value = 0;
    double variance = 1;
};

/// The z-score of the estimates along the pattern in which a correlation differs among the groups. It is negative if
/// they differ the other way.
double z_along(std::span<const Estimate> estimates, std::span<const double> pattern, std::span<const double> sizes);

/// Genes and modules on a scale that the groups share, with each gene's own noise taken out of the scores.
///
/// A correlation also changes where a group is noisier, or where the cause behind a module varies less. These
/// quantities do not, so a change counts only as far as they confirm it.
class CommonScale {
public:
    /// `spreads` has each gene's standard deviation in a column for each group.
    CommonScale(const PooledScores& pooled, const Modules& modules, const Samples& spreads);

    /// The slope of a gene on a module's cause.
    [[nodiscard]] Estimate slope(Index group, Index gene, Index module) const;
    /// The same with another module held fixed.
    [[nodiscard]] Estimate slope_given(Index group, Index gene, Index module, Index fixed) const;
    /// The covariance of a gene and a module beyond what the gene's pooled slopes on all modules lead one to expect.
    [[nodiscard]] Estimate unexpected_covariance(Index group, Index gene, Index module) const;
    /// The log of the variance of a gene that no module explains.
    [[nodiscard]] Estimate log_noise(Index group, Index gene) const;
    /// The log of the variance of a module's cause.
    [[nodiscard]] Estimate log_variance(Index group, Index module) const;
    /// Fisher's transform of the correlation of two modules' causes.
    [[nodiscard]] Estimate coupling(Index group, Index first, Index second) const;

private:
    struct Moments {
        double samples = 0;
        /// Of each gene, and the part of it that no module explains.
        Vector variances, noise;
        /// Of genes with scores, without a member's own noise.
        Matrix covariances;
        Matrix score_covariances;
        /// The share of each score's variance that its members have in common.
        Vector reliabilities;
        Matrix unexpected;

        /// Of the modules' causes.
        [[nodiscard]] Matrix cause_covariances() const;
    };

    void subtract_expected_covariances();

    std::vector<Moments> groups_;
};

}  // namespace rewired
