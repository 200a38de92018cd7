#pragma once

#include <string>
#include <utility>
#include <vector>

#include "rewired/study.hpp"

namespace rewired {

/// The pairs of `genes` that are probes of one gene or overlap in the genome, as sorted places with the lower first.
std::vector<std::pair<int, int>> same_locus_pairs(const std::vector<Locus>& loci,
                                                  const std::vector<std::string>& genes);

}  // namespace rewired
