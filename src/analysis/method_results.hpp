#pragma once

#include "analysis/method_run.hpp"
#include "results/findings.hpp"
#include "rewired/results.hpp"

namespace rewired {

/// Fits the real groups, judges them against the run's tasks, and builds the tables.
Findings method_results(const MethodRun& run, const Cohort& cohort, const Groups& observed);

}  // namespace rewired
