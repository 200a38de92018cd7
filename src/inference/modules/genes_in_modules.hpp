#pragma once

#include <vector>

#include "inference/gene_test.hpp"
#include "inference/modules/gene_module_scores.hpp"

namespace rewired {

struct GeneModuleTests {
    std::vector<GeneProfile> profiles;
    /// A row for each module and a column for each gene.
    Matrix scores;
    Matrix q_values;
    /// Whether each gene's own regulation changed. Its score is the best of its questions' z-scores, each lessened by
    /// its prior weight.
    GeneEvidence genes;
    /// For each gene, what else accounts for a large change that the common scale does not confirm.
    std::vector<Account> accounts;
    /// For each labelling: the top score of a gene, and the most that one module's genes changed together.
    std::vector<double> top_gene_scores;
    std::vector<double> top_module_sums;
};

/// Whether each gene joined or left each module. The q-values are not yet floored at the global p-value.
GeneModuleTests test_genes_in_modules(const ModuleProblem& problem, const Allowances& allowances);

}  // namespace rewired
