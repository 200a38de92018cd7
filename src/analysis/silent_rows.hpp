#pragma once

#include "results/gene_row.hpp"
#include "study/cohort.hpp"

namespace rewired {

/// Appends the genes that are off in one group. They have a differential expression, and no score.
void add_silent_rows(Sheet<GeneRow>& genes, const Cohort& cohort);

}  // namespace rewired
