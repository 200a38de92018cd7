#pragma once

#include "results/findings.hpp"
#include "study/cohort.hpp"

namespace rewired {

/// Adds the tables under data/ that the report draws from: the samples with their components and columns, the values
/// of the leading genes, every gene's level, and why each other gene of the input was not tested.
void add_sample_tables(Findings& findings, const Cohort& cohort, const Groups& observed);

}  // namespace rewired
