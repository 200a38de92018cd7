#pragma once

#include <cstdint>
#include <vector>

#include "methods/screen/correlation_change.hpp"

namespace rewired {

/// For each gene, up to `count` of the genes that may be sources: three quarters are those most correlated with it in
/// either group, strongest first, and the rest are those whose correlation with it changes most.
std::vector<std::vector<int>> screen_candidates(const GroupCorrelations& correlations, const EdgeSpace& space,
                                                std::int64_t count);

}  // namespace rewired
