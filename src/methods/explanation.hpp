#pragma once

#include <cstdint>

namespace rewired {

/// What else than rewiring accounts for a large change.
enum class Cause : std::uint8_t { none, module, edge, spread, noise, silent, same_locus };

struct Account {
    Cause cause = Cause::none;
    /// The module, the gene, or the first gene of the edge.
    int first = -1;
    int second = -1;
};

}  // namespace rewired
