#pragma once

#include <string>
#include <utility>
#include <vector>

#include "study/comparison.hpp"
#include "study/matching/resemblance.hpp"

// Samples that depend on each other are fewer than they seem, and permuting them one by one makes false edges.
namespace rewired {

/// Refuses to go on if a column of the sample table behaves like one of donors, whatever its heading.
void check_for_hidden_donors(const Resemblance& seen, const Comparison& comparison, const std::string& origin);

/// The pairs of samples in one group that are near copies of each other, if there are few enough to be tied together.
/// Refuses to go on if many are, or if samples share their noise, as replicates and smoothed cells do.
std::vector<std::pair<int, int>> check_for_copies(const Resemblance& seen, const Comparison& comparison,
                                                  const std::string& origin);

/// The samples that are far from their group in gene after gene, the farthest first.
std::vector<std::string> outlying_samples(const Resemblance& seen, const Comparison& comparison);

}  // namespace rewired
