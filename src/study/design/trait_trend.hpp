#pragma once

#include <vector>

#include "study/design/adjustment.hpp"
#include "study/design/condition.hpp"

namespace rewired {

/// A natural cubic spline in the trait, without its constant, for each side of the trait's mean. A sample's row holds
/// the terms of its own side. Every gene gets the same terms: a fit chosen gene by gene would part two that go
/// together.
Matrix trend_terms(const Condition& condition, const std::vector<int>& units);

/// The same terms with columns of their own for each side, to fit both sides at once.
Matrix terms_by_side(const Matrix& terms, const Condition& condition);

/// Makes a gene's spread the same all along the trait. Otherwise the samples that weigh most could also vary most,
/// which no permutation would repeat.
class SpreadTrend {
public:
    SpreadTrend(const Matrix& terms, const GroupRows& sides);

    /// `residuals` have lost the trend of their level.
    void flatten(Vector& residuals) const;

private:
    struct Extreme {
        std::vector<int> rows;
        Adjustment fit;
        /// Makes up for how much fitting the level shrank each residual.
        Eigen::ArrayXd inflations;
    };

    std::vector<Extreme> sides_;
};

/// Cuts each side into a few ranges of the trait, which are made alike in coverage and gaps as groups are.
GroupRows trait_bands(const Condition& condition);

}  // namespace rewired
