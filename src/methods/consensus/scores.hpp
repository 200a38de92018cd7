#pragma once

#include <vector>

#include "methods/consensus/neighbourhoods.hpp"
#include "methods/screen/correlation_change.hpp"

namespace rewired {

/// The screened pairs that show any evidence of rewiring, in the order of their genes. docs/methods.md has the recipe.
std::vector<CorrelatedPair> consensus_pairs(const GroupCorrelations& correlations, const Neighbourhoods& found,
                                            const EdgeSpace& space);

}  // namespace rewired
