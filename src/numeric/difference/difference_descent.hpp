#pragma once

#include <cstdint>
#include <span>

#include "numeric/difference/working_set.hpp"
#include "numeric/ending.hpp"

namespace rewired {

struct DescentOutcome {
    Ending ending = Ending::converged;
    /// The largest violation of the optimality conditions among the entries.
    double residual = 0;
    std::int64_t sweeps = 0;
};

/// Minimises the penalised loss over `entries`, which `set` was last assigned, starting from their values. They end
/// with the best values found.
template <typename Real>
DescentOutcome descend(WorkingSet<Real>& set, std::span<Entry> entries, double penalty, double tolerance,
                       std::int64_t most_sweeps);

}  // namespace rewired
