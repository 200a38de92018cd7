#pragma once

#include <hwy/aligned_allocator.h>

#include <span>
#include <vector>

#include "base/random.hpp"
#include "numeric/correlation/correlation_pair.hpp"
#include "numeric/difference/difference_sweeps.hpp"
#include "numeric/difference/held_hessian.hpp"
#include "numeric/difference/pair_weights.hpp"

namespace rewired {

/// Past this many genes a working set would take gigabytes.
inline constexpr int most_working_genes = 6000;

/// The entries of a difference that may be non-zero, and the correlations among just their genes.
template <typename Real>
class WorkingSet {
public:
    WorkingSet(const CorrelationPair& pair, bool symmetric, const PairWeights& weights);

    /// Makes these entries the unknowns, in the same order. False if they have too many genes.
    bool assign(std::span<const Entry> entries);

    /// Draws a new order for the sweeps. Among co-expressed genes a fixed order takes ten times as many.
    void shuffle(bool within_columns);

    [[nodiscard]] const SweepSpace<Real>& space() const { return space_; }

private:
    void make_room(Index known);
    void fetch_correlations(Index known);

    const CorrelationPair& pair_;
    const PairWeights& weights_;
    /// Genes are only ever added, so that their correlations are fetched once.
    std::vector<int> genes_;
    std::vector<int> slot_of_gene_;
    hwy::AlignedFreeUniquePtr<Real[]> storage_;
    HeldHessian<Real> hessian_;
    std::vector<Coordinate> coordinates_;
    std::vector<CoordinateRun> runs_;
    std::vector<int> order_;
    Random random_{0, "sweep order"};
    SweepSpace<Real> space_{};
};

}  // namespace rewired
