#pragma once

#include <algorithm>
#include <tuple>
#include <vector>

#include "methods/method.hpp"

namespace rewired {

/// Collects pairs, and keeps the `most_scored_pairs` strongest in twice that much memory.
class StrongestPairs {
public:
    void add(int source, int target, double score) {
        if (!(score >= weakest_kept_)) return;
        pairs_.push_back({source, target, static_cast<float>(score)});
        if (std::ssize(pairs_) == 2 * most_scored_pairs) trim();
    }

    /// In no order.
    std::vector<ScoredPair> take() && {
        trim();
        return std::move(pairs_);
    }

    /// The peak bytes of the pairs of so many genes, and of their edges.
    static double memory(double genes) {
        return std::min<double>(genes * genes / 2, most_scored_pairs) * (3 * sizeof(ScoredPair) + sizeof(Edge));
    }

private:
    void trim() {
        if (std::ssize(pairs_) <= most_scored_pairs) return;
        std::ranges::nth_element(pairs_, pairs_.begin() + most_scored_pairs - 1, {}, [](const ScoredPair& pair) {
            return std::tuple(-pair.score, pair.source, pair.target);
        });
        pairs_.resize(most_scored_pairs);
        weakest_kept_ = pairs_.back().score;
    }

    std::vector<ScoredPair> pairs_;
    float weakest_kept_ = 0;
};

/// The strongest of the allowed pairs, by the size of their entries in the lower triangle of `z`.
inline std::vector<ScoredPair> strongest_entries(const Matrix& z, const EdgeSpace& space) {
    StrongestPairs strongest;
    for (int first = 0; first < z.cols(); ++first) {
        for (int second = first + 1; second < z.rows(); ++second) {
            if (space.allows_pair(first, second)) strongest.add(first, second, std::abs(z(second, first)));
        }
    }
    return std::move(strongest).take();
}

/// An edge whose relation in a group counts as absent up to that group's threshold.
inline Edge edge_between(const ScoredPair& pair, double in_cases, double in_control, double case_threshold,
                         double control_threshold) {
    return {.source = pair.source,
            .target = pair.target,
            .case_value = in_cases,
            .control_value = in_control,
            .difference = in_cases - in_control,
            .score = pair.score,
            .case_sign = sign_beyond(in_cases, case_threshold),
            .control_sign = sign_beyond(in_control, control_threshold)};
}

}  // namespace rewired
