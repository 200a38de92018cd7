#pragma once

#include <span>

#include "numeric/matrix.hpp"

namespace rewired {

/// An unknown of the difference D. Its row and column count among the genes of the working set.
struct Coordinate {
    int row = 0;
    int column = 0;
    /// Its entry of Sx - Sy.
    double target = 0;
    /// One over the slope of its gradient in its own value.
    double flatness = 0;
    /// Its multiple of the penalty.
    double cost = 1;
    /// Its column of the held Hessian.
    int place = 0;
};

/// The positions in `order`, from `begin` to `end`, of the unknowns in one column.
struct CoordinateRun {
    int begin = 0;
    int end = 0;
};

/// What the sweeps work on, in `float` or `double`. Each matrix is stored by columns `stride` apart, is aligned for
/// vectors, and is zero from the last gene to `length`, a multiple of `line`.
template <typename Real>
struct SweepSpace {
    static constexpr Index line = 64 / sizeof(Real);

    static Index whole_lines(Index count) { return (count + line - 1) / line * line; }
    /// An odd number of cache lines spreads a row over all sets of the cache.
    static Index stride_for(Index count) { return whole_lines(count) | line; }

    /// Sx and Sy among the genes of the working set.
    const Real* correlations[2];
    /// Sy D', and for the symmetric form Sx D' too. A gradient is then one dot product.
    Real* products[2];
    /// Room for a row of each product.
    Real* rows[2];
    Index stride = 0;
    Index length = 0;
    bool symmetric = false;
    std::span<const Coordinate> coordinates;
    /// The order in which a sweep visits the coordinates.
    std::span<const CoordinateRun> runs;
    std::span<const int> order;

    /// Where it has a matrix, this takes the place of the products.
    struct Hessian {
        const Real* matrix = nullptr;
        /// By place. In the symmetric form, one on the diagonal is halved, since it has no mirror.
        Real* values = nullptr;
        Index stride = 0;
        Index length = 0;
    } held;
};

/// What a pass does with its numbers, one for each unknown.
enum class SweepPass {
    /// Makes the products agree with these values.
    rebuild_products,
    /// Writes the gradients.
    gradients,
    /// Minimises over each value in turn, and returns the most that a step moved its own gradient.
    descend
};

double pass_over(const SweepSpace<float>& space, SweepPass pass, Vector& numbers, double penalty = 0);
double pass_over(const SweepSpace<double>& space, SweepPass pass, Vector& numbers, double penalty = 0);

}  // namespace rewired
