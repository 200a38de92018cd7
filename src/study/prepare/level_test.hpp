#pragma once

#include <optional>
#include <vector>

#include "study/design/adjustment.hpp"
#include "study/design/design.hpp"

namespace rewired {

struct LevelChange {
    /// Case minus control; of several groups, the highest minus the lowest; along a trait, the fitted value at its 90th
    /// percentile minus that at its 10th.
    double difference = missing;
    double p_value = missing;
};

/// Differential expression, on the means of independent units. For groups it is Welch's test, or where units are in
/// several groups Hotelling's, which for two are the usual t-tests. For a trait it tests the slope. Covariates are
/// fitted together with the condition.
class LevelTest {
public:
    /// It refers to the first two. `covariates` has a row for each sample.
    LevelTest(const Condition& condition, const Design& design, const Matrix& covariates);

    /// Takes out the covariates, and keeps the mean and the effect of the condition.
    void adjust(Vector& values) const;

    [[nodiscard]] LevelChange test(const Vector& adjusted) const;

private:
    [[nodiscard]] LevelChange test_groups(const Vector& adjusted) const;
    [[nodiscard]] LevelChange test_slope(const Vector& adjusted) const;

    const Condition& condition_;
    const Design& design_;
    GroupRows groups_;
    Adjustment adjustment_;
    /// Centred: the trait, or an indicator for each group but the first.
    Matrix contrasts_;
    /// What the covariates leave of them.
    Matrix unexplained_;
    /// Shrinks the effects by as much as the covariates add to their errors. Empty if those span the condition.
    std::optional<Matrix> deflation_;
    int units_;
    /// For a trait: each sample's unit and value, and the distance between the percentiles.
    std::vector<int> slots_;
    double trait_range_ = 0;
};

}  // namespace rewired
