#pragma once

#include <vector>

#include "methods/screen/joint_regression.hpp"

namespace rewired {

/// One gene's regression on its candidates.
struct Neighbourhood {
    std::vector<int> candidates;
    /// For each candidate, its relation to the gene: plain, and given the gene's other neighbours.
    std::vector<Relation> plain;
    std::vector<Relation> direct;
    /// The candidates that the gene depends on in either group, strongest first.
    std::vector<int> neighbours;
    /// The share of its variance that they explain, in the group where that is larger.
    float explained = 0;
};

struct Neighbourhoods {
    std::vector<Neighbourhood> of_gene;
    /// The direct relations of a few thousand pairs drawn at random.
    std::vector<Relation> random_pairs;
};

Neighbourhoods find_neighbourhoods(const GroupCorrelations& correlations, const Problem& problem);

}  // namespace rewired
