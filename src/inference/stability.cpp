#include "inference/stability.hpp"

#include <algorithm>
#include <cmath>

namespace rewired {
namespace {

/// The most instability that may be chosen on a curve with this minimum. Halves overlap, so pure noise still comes down
/// to about 0.85. No fixed bound will do below that: among co-expressed genes, indirect edges keep the curve low long
/// after its minimum.
double instability_bound(double minimum) {
    constexpr double always_stable = 0.5, never_stable = 0.7, near_minimum = 0.03;
    return std::clamp(minimum + near_minimum, always_stable, never_stable);
}

}  // namespace

std::unordered_map<std::int64_t, int> times_present(const std::vector<SubsampleSupport>& subsamples, int position) {
    std::unordered_map<std::int64_t, int> times;
    for (const SubsampleSupport& subsample : subsamples) {
        for (std::size_t k = 0; k < subsample.pairs.size(); ++k) {
            if ((subsample.present[k] >> position & 1) != 0) ++times[subsample.pairs[k]];
        }
    }
    return times;
}

StabilityCurve stability_curve(const std::vector<SubsampleSupport>& subsamples, std::int64_t pairs) {
    StabilityCurve curve;
    if (subsamples.size() < 2) return curve;
    const std::int64_t count = std::ssize(subsamples);
    const int solved = std::ranges::min_element(subsamples, {}, &SubsampleSupport::penalties_solved)->penalties_solved;
    for (int position = 0; position < solved; ++position) {
        std::int64_t present = 0, disagreeing = 0;
        for (const auto& [pair, times] : times_present(subsamples, position)) {
            present += times;
            disagreeing += times * (count - times);
        }
        const double edges = static_cast<double>(present) / static_cast<double>(count);
        const double by_chance = edges * (1 - edges / static_cast<double>(pairs));
        const double observed = static_cast<double>(disagreeing) / static_cast<double>(count * (count - 1));
        curve.edges.push_back(edges);
        curve.instability.push_back(by_chance > 0 ? observed / by_chance : 1);
    }
    return curve;
}

std::optional<int> stable_penalty(const StabilityCurve& curve) {
    if (curve.instability.empty()) return std::nullopt;
    const double most_instability = instability_bound(std::ranges::min(curve.instability));
    for (int position = static_cast<int>(curve.edges.size()) - 1; position >= 0; --position) {
        if (curve.instability[position] <= most_instability) return position;
    }
    return std::nullopt;
}

bool is_past_hope(const StabilityCurve& curve, double most_edges) {
    // The early steps are cheap, and tell little about a change that is spread over many edges.
    if (curve.edges.empty() || curve.edges.back() < most_edges / 10) return false;
    // The edges that the two share are a count, with that count's error.
    const auto error = [&](std::size_t k) {
        return std::sqrt(std::max(1 - curve.instability[k], 0.0) * curve.edges[k] + 1) / std::max(curve.edges[k], 1.0);
    };
    double best = 1;
    for (std::size_t k = 0; k < curve.edges.size(); ++k) best = std::min(best, curve.instability[k] + error(k));
    const double latest = curve.instability.back(), at_least = latest - 1.5 * error(curve.edges.size() - 1);
    if (latest > best) return at_least > instability_bound(best);
    // Agreement grows at most in proportion to the edges, as where both draw them from one large set of equal changes.
    return 1 - (1 - at_least) * most_edges / curve.edges.back() > instability_bound(best);
}

}  // namespace rewired
