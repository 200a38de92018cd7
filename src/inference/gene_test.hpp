#pragma once

#include <vector>

namespace rewired {

/// What one kind of evidence says of each gene.
struct GeneEvidence {
    std::vector<double> scores;
    /// Against the gene's own permutations.
    std::vector<double> p_values{};
    /// How many genes reach its score by chance.
    std::vector<double> by_chance{};
    /// The score that one gene reaches by chance, which relates the scales of two kinds.
    double unit_score = 1;
};

/// A gene changed if either its modules or its edges say so. The scores are on the scale of those of the modules.
GeneEvidence either_evidence(const GeneEvidence& modules, const GeneEvidence& edges);

/// From the permuted scores of all genes, but never below a gene's own p-value or the global one.
std::vector<double> gene_q_values(const GeneEvidence& evidence, double global_p);

}  // namespace rewired
