#pragma once

#include <vector>

#include "methods/consensus/changes.hpp"

// The accounts that only the real labels are put to. Each can only lower a score, so the permutations, which skip
// them, overstate what chance gives.
namespace rewired::consensus {

/// For each gene, its strongest changes as places in `changes`: one more than `few_genes`, strongest first.
std::vector<std::vector<int>> strongest_by_gene(const Changes& changes);

/// A change may echo a stronger one of either gene, or lie within a module that is too small to be a hidden cause.
void weigh_echoes(Changes& changes, const Labelled& labelled);

/// How much worse than a changed edge the accounts fit in which only variances changed.
struct ScaleMisfits {
    /// One gene varies more or less, and the other responds as before.
    float spread = INFINITY;
    bool of_first = true;
    /// The squared z-score of the change in that gene's variance.
    float variance_change = 0;
    /// The covariance is the same, and one side has noise added.
    float noise = INFINITY;
};

/// `view` is on the common scale.
ScaleMisfits scale_misfits(const Contrast& view);

void weigh_spread_and_noise(Changes& changes, const Labelled& labelled);

/// The probability of each change that it is real but not this pair's own, which no permutation can show.
std::vector<float> doubts_of(const Changes& changes, const Labelled& labelled);

}  // namespace rewired::consensus
