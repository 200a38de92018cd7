#pragma once

#include "numeric/difference/pair_weights.hpp"
#include "study/edge_space.hpp"

namespace rewired {

/// The pairs that a prior lists, in either direction, with their weights. Without one, every pair.
inline PairWeights listed_pairs(const EdgeSpace& space) {
    if (!space.has_list()) return {};
    std::vector<Entry> pairs;
    for (const auto& [source, target, weight, sign] : space.listed()) {
        if (source < target && space.allows(target, source)) continue;
        pairs.push_back({std::max(source, target), std::min(source, target), space.pair_weight(source, target)});
    }
    return PairWeights(std::move(pairs));
}

}  // namespace rewired
