#pragma once

#include "analysis/pathways/tested_genes.hpp"
#include "results/findings.hpp"

namespace rewired {

/// Lists the sets that are over-represented in each module, and labels it with the best. `sets` has the genes of each
/// row of `findings.gene_sets`, or none where that is not tested.
void label_modules(Findings& findings, const TestedGenes& genes, const std::vector<GeneNumbers>& sets);

}  // namespace rewired
