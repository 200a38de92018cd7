#pragma once

#include "results/findings.hpp"
#include "study/cohort.hpp"

namespace rewired {

/// Refuses gene sets that name none of the cohort's genes, so that a long run does not end in that.
void check_gene_sets(const std::vector<GeneSet>& gene_sets, const Cohort& cohort);

void test_gene_sets(Findings& findings, const std::vector<GeneSet>& gene_sets);

/// Tests the gene sets of the last `test_gene_sets` again, after the selection has changed. Without any, does nothing.
void refresh_pathways(Findings& findings);

}  // namespace rewired
