#pragma once

#include <vector>

namespace rewired {

/// One way in which the groups can differ, such as in their modules or in their edges.
struct LevelEvidence {
    /// Its part of the error rate, relative to the other levels.
    double share = 1;
    /// Larger is more evidence: in the real labelling, and then in permutations 0, 1, 2 and so on.
    std::vector<double> statistics;
};

/// The p-value for "the groups differ at no level". As a floor under every q-value, it lets at most a share --fdr of
/// runs select anything where nothing is rewired.
///
/// Levels with equally many permutations are judged together, by the least of their p-values over their shares, so that
/// they do not pay twice for the same evidence. Levels with more permutations keep their precision, and pay
/// Bonferroni's price for it. But where the design has few `splits`, whose p-values could not bear that price, all are
/// judged together.
double global_p_value(std::vector<LevelEvidence> levels, double splits);

}  // namespace rewired
