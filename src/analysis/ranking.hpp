#pragma once

#include <string>
#include <vector>

#include "analysis/method_run.hpp"
#include "results/findings.hpp"

namespace rewired {

/// Sorts, selects, orients and cuts the edges of the real groups. `names` are the genes and then the cis effects.
Sheet<EdgeRow> rank_edges(Fit& fit, const MethodRun& run, const Cohort& cohort, const Groups& observed,
                          const std::vector<std::string>& names, const RunRecord& record);

}  // namespace rewired
