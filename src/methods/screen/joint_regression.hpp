#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "methods/screen/correlation_change.hpp"
#include "numeric/linalg/sweep.hpp"

namespace rewired {

/// A pair's correlation in each group, given some other genes.
struct Relation {
    float in_cases = 0;
    float in_control = 0;
    int given = 0;
};

/// The regression of one gene on the same predictors in both groups, with coefficients of each group's own.
class JointRegression {
public:
    explicit JointRegression(const GroupCorrelations& correlations) : correlations_(correlations) {}

    /// Starts over with no predictor. The first gene is the target, and the others are named by their position.
    void start(std::span<const int> genes);

    /// Adds a predictor, or removes it if it is one.
    void toggle(int position);

    /// Chooses among positions 1 to `last` by stepwise selection, and returns the chosen ones, strongest first.
    std::vector<int> select_predictors(int last);

    /// Between the target and this gene, given all predictors but itself.
    [[nodiscard]] Relation relation(int position) const;

    /// The share of the target's variance that the predictors explain, in the group where that is larger.
    [[nodiscard]] float explained() const {
        return 1 - std::min(cases_.residual_variance(), control_.residual_variance());
    }

private:
    /// The likelihood ratio statistic, over both groups, for having this gene as a predictor.
    [[nodiscard]] float worth(int position) const;

    const GroupCorrelations& correlations_;
    Sweep cases_;
    Sweep control_;
    int predictors_ = 0;
};

}  // namespace rewired
