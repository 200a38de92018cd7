#pragma once

#include <functional>
#include <utility>
#include <vector>

#include "base/random.hpp"
#include "numeric/matrix.hpp"

namespace rewired {

/// A regulator and its target.
using Arrow = std::pair<int, int>;

/// The arrows of a random acyclic network. All those into a gene come before any out of it.
std::vector<Arrow> random_arrows(int genes, double density, Random& random);

/// Each gene is noise of variance 1 plus its weighted regulators. `weights_of` gives an arrow's weight in each sample.
Matrix sample_network(const std::vector<Arrow>& arrows, const std::function<Vector(std::size_t arrow)>& weights_of,
                      Index samples, int genes, Random& random);

}  // namespace rewired
