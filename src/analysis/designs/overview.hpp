#pragma once

#include <vector>

#include "results/findings.hpp"
#include "study/cohort.hpp"

namespace rewired {

/// Makes one error rate of the levels of --within, after Benjamini and Bogomolov (2014): the levels are selected by
/// their global p-values, and within those the rate shrinks by the share that was selected.
void share_error_rate(std::vector<Findings>& levels);

/// Tests what each level found in all the others. `cohorts` are those of the levels.
Findings overview_of(const std::vector<Findings>& levels, const std::vector<const Cohort*>& cohorts);

}  // namespace rewired
