#pragma once

#include <hwy/aligned_allocator.h>

#include <algorithm>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "numeric/difference/difference_sweeps.hpp"

namespace rewired {

/// The most unknowns whose Hessian is held, in a problem of this many genes.
inline Index most_held_unknowns(Index genes) {
    return std::min<Index>(3 * genes, 6000);
}

/// The Hessian among the unknowns of a working set. With few unknowns a gene, it gives a gradient faster than the
/// products do. Unknowns keep their places along a path, so that each entry is computed once.
template <typename Real>
class HeldHessian {
public:
    /// Gives each coordinate its place, and points the space at the Hessian. There are at most `most` coordinates.
    void assign(std::span<Coordinate> coordinates, Index most, SweepSpace<Real>& space);

private:
    void give_places(std::span<Coordinate> coordinates);
    void fill_from(Index known, const SweepSpace<Real>& space);

    std::unordered_map<std::int64_t, int> places_;
    std::vector<Coordinate> held_;
    hwy::AlignedFreeUniquePtr<Real[]> storage_;
    Index stride_ = 0;
};

}  // namespace rewired
