#pragma once

#include <array>
#include <vector>

#include "numeric/glasso/pair_prox.hpp"
#include "numeric/kernels/aligned_numbers.hpp"
#include "numeric/matrix.hpp"

namespace rewired {

/// One gene's column of two precision matrices: its diagonal entry t and the others x, given their covariances G and
/// their correlations s with it. The sum over both groups of `t - log t + 2 s'x + x'Gx / t`, with the penalties, is
/// convex.
struct PairProblem {
    struct Term {
        EntryPair value;
        EntryPair correlation;
        EntryPenalty penalty;
    };

    /// Else the terms have the group penalty.
    bool fused = true;
    EntryPair diagonal{};
    /// The weight of the gap between the two diagonal entries.
    double diagonal_joining = 0;
    std::vector<Term> terms{};
    /// G by columns `stride` apart, a multiple of 8, with finite numbers between them; and room for Gx.
    std::array<AlignedNumbers, 2> grams{}, products{};
    Index stride = 0;
};

/// Coordinate descent, until no step moves its own gradient by more than `tolerance`, or for long enough. Gives the
/// number of passes.
int descend_pairs(PairProblem& problem, double tolerance);

}  // namespace rewired
