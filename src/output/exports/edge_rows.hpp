#pragma once

#include <cstddef>
#include <vector>

#include "rewired/table.hpp"

namespace rewired {

/// The rows of the selected edges and of the best `candidates` others, in order. Where that is more than `most`, the
/// selected edges come before any candidate.
std::vector<std::size_t> leading_edge_rows(const Table& edges, std::size_t candidates, std::size_t most);

}  // namespace rewired
