#pragma once

#include <vector>

#include "study/design/design_choice.hpp"

namespace rewired {

struct LevelChange {
    /// Case minus control.
    double difference = missing;
    double p_value = missing;
};

/// Differential expression: Welch's t-test on the means of independent units, which is the paired t-test where all
/// units are in both groups. Covariates are fitted together with the group.
class LevelTest {
public:
    explicit LevelTest(const StudyPlan& plan);

    /// Takes out the covariates, and keeps the mean and the difference between the groups.
    void adjust(Vector& values) const;

    [[nodiscard]] LevelChange test(const Vector& adjusted) const;

private:
    const StudyPlan& plan_;
    Adjustment adjustment_;
    Vector labels_;
    int units_;
    /// How much the covariates add to the variance of the difference. Not finite if they span the groups.
    double inflation_;
};

}  // namespace rewired
