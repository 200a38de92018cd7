#pragma once

#include <array>
#include <vector>

#include "inference/relabellings.hpp"
#include "methods/modules/modules.hpp"

namespace rewired {

/// A change that was found elsewhere, so that its direction is known before the test.
struct Claim {
    /// Places among the sides. The claim is about their correlation or, if they are the same, about its coherence.
    int first = 0;
    int second = 0;
    /// Whether it is larger in the second of the two groups.
    bool rises = true;
};

struct Verdict {
    /// In the first group, and in the second.
    std::array<double, 2> values{};
    /// One-sided.
    double p_value = missing;
};

/// Tests claims in two groups by permutation. Each side is a weighted sum of genes in rising order, and a gene that is
/// on both sides of a claim counts only for the first.
std::vector<Verdict> test_claims(const PooledScores& pooled, const PermutationScheme& scheme,
                                 const std::vector<Module>& sides, const std::vector<Claim>& claims);

}  // namespace rewired
