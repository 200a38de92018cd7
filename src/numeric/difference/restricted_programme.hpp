#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "numeric/correlation/correlation_pair.hpp"
#include "numeric/difference/pair_weights.hpp"
#include "numeric/ending.hpp"

namespace rewired {

/// Part of the constrained L1 programme, with a simplex basis. Each list holds pairs from the lower triangle.
struct RestrictedProgramme {
    /// The pairs whose constraint is enforced. The value is 1 or -1 where the basis has it at its upper or lower bound.
    std::vector<Entry> rows;
    /// The pairs that may be positive, and those that may be negative. The value is 1 for those in the basis.
    std::array<std::vector<Entry>, 2> columns;

    [[nodiscard]] std::size_t column_count() const { return columns[0].size() + columns[1].size(); }
};

struct RestrictedOptimum {
    Ending ending = Ending::converged;
    /// The non-zero entries of D.
    std::vector<Entry> primal{};
    /// Those of the Y for which (Sx Y Sy + Sy Y Sx) / 2 prices the columns.
    std::vector<Entry> dual{};
    /// The largest violation of a row's bounds or a column's price.
    double residual = 0;
    std::int64_t pivots = 0;
};

/// Solves with Clp from the programme's basis, and leaves the optimal one in its place.
RestrictedOptimum solve_restricted(RestrictedProgramme& programme, const CorrelationPair& pair,
                                   const PairWeights& weights, double penalty, std::int64_t most_pivots);

}  // namespace rewired
