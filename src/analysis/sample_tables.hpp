#pragma once

#include <vector>

#include "results/findings.hpp"
#include "study/cohort.hpp"

namespace rewired {

/// Adds what the report draws sample by sample: the principal components, and the values of the leading genes.
void add_sample_tables(Findings& findings, const Cohort& cohort, const std::vector<int>& leading_genes);

}  // namespace rewired
