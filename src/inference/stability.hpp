#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "inference/subsample_walk.hpp"

namespace rewired {

/// How far the subsamples agree at each penalty that all of them solved.
struct StabilityCurve {
    /// The mean number of edges in a subsample.
    Numbers edges;
    /// How often two subsamples disagree on a pair, over how often they would by chance: 0 where all have the same
    /// edges, and 1 where they are unrelated or have none.
    Numbers instability;
};

StabilityCurve stability_curve(const std::vector<SubsampleSupport>& subsamples, std::int64_t pairs);

/// The position of the least penalty that is nearly as stable as the best, unless none is stable.
std::optional<int> stable_penalty(const StabilityCurve& curve);

/// Whether the curve of two subsamples shows, beyond its noise, that no penalty after its last will be chosen before
/// they have `most_edges`.
bool is_past_hope(const StabilityCurve& curve, double most_edges);

/// For each pair, the number of subsamples that have it at the penalty in this position.
std::unordered_map<std::int64_t, int> times_present(const std::vector<SubsampleSupport>& subsamples, int position);

}  // namespace rewired
