#pragma once

#include <cmath>
#include <vector>

#include "methods/screen/correlation_change.hpp"

namespace rewired {

/// The chance that an edge with this z-score is real, if one in `odds_against` is.
inline float chance_of_edge(float z, float odds_against) {
    return 1 / (1 + odds_against * std::exp(-z * z / 2));
}

/// Rewiring gathers at hubs, so a gene's other rewired edges raise the prior odds of each of them. Scores are z-scores
/// before and after.
void favour_hubs(std::vector<CorrelatedPair>& pairs, Index genes);

}  // namespace rewired
