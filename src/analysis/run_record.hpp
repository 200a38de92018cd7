#pragma once

#include "rewired/results.hpp"
#include "study/cohort.hpp"

namespace rewired {

/// What the cohort alone says of a run: its groups, how it was prepared, and what was set aside.
RunRecord record_of(const Cohort& cohort, const Options& options);

/// Whether the design can be relabelled in enough ways for a p-value to reach this rate.
bool has_enough_splits(const Cohort& cohort, double fdr);

}  // namespace rewired
