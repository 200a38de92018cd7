#pragma once

#include <cstddef>
#include <vector>

#include "results/findings.hpp"

namespace rewired {

/// At most `most` places in `genes`, for the genes that a reader is most likely to want a plot of, in that order.
/// The findings of each kind take turns, so that no kind crowds out another.
std::vector<int> plotted_genes(const Findings& findings, const Texts& genes, std::size_t most);

}  // namespace rewired
