#pragma once

#include "study/design/condition.hpp"
#include "study/design/score_table.hpp"

namespace rewired {

/// In values that were never logged, such as FPKM, the spread grows with the level, and centring cannot undo that.
Vector logged_if_skewed(Vector values, const GroupRows& groups);

/// A gene's standard deviation in each group over their mean, from the slope of its values on its normal scores, which
/// heavy tails sway little. `table` is for all the samples.
Vector common_spreads(const Vector& values, const Labelling& observed, const ScoreTable& table);

}  // namespace rewired
