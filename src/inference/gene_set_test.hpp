#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace rewired {

/// A gene's score for the real groups, and in each permutation.
struct GeneScores {
    double observed = 0;
    std::span<const double> permuted;
};

/// The permutation p-value for "none of these genes is rewired". There must be at least one.
double gene_set_p_value(const std::vector<GeneScores>& genes, const std::vector<std::size_t>& members);

}  // namespace rewired
