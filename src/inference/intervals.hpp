#pragma once

#include <vector>

#include "methods/method.hpp"
#include "study/cohort.hpp"

namespace rewired {

struct Interval {
    double low = missing;
    double high = missing;
};

/// The 95% interval for the mean of a normal variable of variance 1, seen at `z` and reported because |z| >= `cut`.
Interval interval_after_selection(double z, double cut);

struct EdgeIntervals {
    Interval cases;
    Interval control;
    Interval difference;
};

/// 95% intervals for these edges' correlations. They allow for pairs and donors, and for the edges being shown because
/// their scores reached `threshold`.
std::vector<EdgeIntervals> correlation_intervals(const std::vector<Edge>& edges, const Cohort& cohort,
                                                 const Groups& observed, double threshold);

}  // namespace rewired
