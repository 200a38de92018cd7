#pragma once

#include <vector>

#include "analysis/method_run.hpp"

namespace rewired {

/// The rate is shared among the levels of --within, so the fewer have a finding, the finer their p-values must be.
/// Gives more permutations to the levels whose own could not settle the matter, `at_once` at a time.
void permute_unsettled_levels(std::vector<MethodRun*> runs, int at_once);

}  // namespace rewired
