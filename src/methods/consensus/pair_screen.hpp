#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "methods/consensus/regression.hpp"
#include "study/edge_space.hpp"

namespace rewired::consensus {

/// A pair with `first < second`, with no gene held fixed.
struct ScreenedPair {
    int first = 0;
    int second = 0;
    /// The group that stands out most, and whether its correlation is the higher.
    int apart = 0;
    float sign = 1;
    float evidence = 0;
};

struct ScreenLimits {
    double least_z = 0;
    float least_evidence = -INFINITY;
    std::int64_t most_pairs = 0;
};

/// With more genes, screening in bytes and then computing only the correlations in use is quicker than computing all.
Index genes_worth_holding(const Groups& groups);

/// Of a change in the direction of `sign`.
using PairMeasure = std::function<float(const Contrast& view, float sign)>;

/// The allowed pairs with the most evidence of a change, strongest first.
std::vector<ScreenedPair> screen_pairs(const Network& network, const EdgeSpace& space, const PairMeasure& evidence,
                                       const ScreenLimits& limits);

/// For each column, the `count` possible regulators that are most correlated with it, strongest first.
std::vector<std::vector<int>> related_genes(const Samples& standardised, const EdgeSpace& space, std::int64_t count);

}  // namespace rewired::consensus
