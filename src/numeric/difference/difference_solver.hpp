#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "numeric/correlation/correlation_pair.hpp"
#include "numeric/difference/pair_weights.hpp"
#include "numeric/ending.hpp"

namespace rewired {

struct DifferenceOptions {
    /// Whether D must be symmetric, as in D-trace, or need not be, as in LDGM.
    bool symmetric = false;
    /// The largest violation of the optimality conditions that counts as solved. It is never more than a hundredth of
    /// the penalty.
    double tolerance = 1e-4;
    /// The most sweeps or pivots at one penalty. The default allows some ten seconds' worth, whatever the size.
    std::optional<std::int64_t> iterations{};
    PairWeights weights{};
};

struct DifferenceSolution {
    double penalty = 0;
    /// The non-zero entries of D, which estimates inv(Sy) - inv(Sx); only the lower triangle if it is symmetric.
    /// Empty unless the solver converged.
    std::vector<Entry> entries{};
    Ending ending = Ending::converged;
    /// The largest violation of the optimality conditions over all pairs.
    double residual = 0;
    std::int64_t iterations = 0;
};

/// Estimates the difference of two precision matrices directly, from their correlation matrices.
class DifferenceSolver {
public:
    virtual ~DifferenceSolver() = default;

    /// The least penalty at which D is zero.
    [[nodiscard]] virtual double largest_penalty() const = 0;

    /// Starts from the last solution that converged, so small steps are fastest.
    virtual DifferenceSolution solve(double penalty) = 0;
};

/// Minimises tr(D' Sx D Sy) / 2 - tr(D' (Sx - Sy)) + penalty |D|_1. It keeps the reference to `pair`.
std::unique_ptr<DifferenceSolver> difference_lasso(const CorrelationPair& pair, const DifferenceOptions& options);

/// Past this many rows or columns, the dense linear programme ends as `too_dense`.
inline constexpr std::size_t most_programme_pairs = 2500;

/// Minimises the sum of |D_ij| over i <= j for a symmetric D, while no entry of (Sx D Sy + Sy D Sx) / 2 is further
/// than the penalty from that of Sx - Sy. A weight divides both its entry's term and its entry's bound, and a pair that
/// is not listed has neither. It keeps the reference to `pair`, which must be dense.
std::unique_ptr<DifferenceSolver> difference_programme(const CorrelationPair& pair, const DifferenceOptions& options);

/// The strict lower triangle, with each pair's entry the larger in size of D_ij and D_ji.
std::vector<Entry> larger_of_mirrors(std::vector<Entry> entries);

}  // namespace rewired
