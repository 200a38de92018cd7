#pragma once

#include "study/cohort.hpp"

namespace rewired {

/// Limits the cohort's edges to the regulations of the prior whose genes it has. Refuses a prior that leaves none.
void apply_prior(const Prior& prior, Cohort& cohort);

}  // namespace rewired
