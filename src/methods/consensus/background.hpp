#pragma once

#include <vector>

#include "methods/consensus/evidence.hpp"
#include "methods/method.hpp"

namespace rewired::consensus {

/// What is learnt once from all samples, and serves every labelling of them.
struct Background : Prepared {
    explicit Background(const Problem& problem);

    /// A column of gene weights for each.
    Samples causes;
    /// For each gene, those most correlated with it once the causes are removed.
    std::vector<std::vector<int>> related;
    Evidence evidence{1, 1, 1};
    /// The screen lets pairs through from this z-score on.
    double least_z = 0;
};

}  // namespace rewired::consensus
