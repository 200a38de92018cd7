#include "numeric/lasso/lasso_batch.hpp"

#include <algorithm>

#include "numeric/linalg/sweep.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "numeric/lasso/lasso_batch.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace rewired::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr Index width = LassoBatch::resamples;
using Tag = hn::CappedTag<float, width>;
using Vec = hn::Vec<Tag>;

/// One vector's worth of the rows of a `Lanes` table.
template <typename Float>
struct LaneSlice {
    Float* start;

    HWY_INLINE Vec operator[](Index column) const { return hn::LoadU(Tag(), start + column * width); }
    HWY_INLINE void set(Index column, Vec value) const { hn::StoreU(value, Tag(), start + column * width); }
};
using ReadSlice = LaneSlice<const float>;
using WriteSlice = LaneSlice<float>;

/// The sums of a block of covariances, its weighted columns and one more value fill 16 registers.
constexpr int block_rows = 3, block_columns = 4;

/// Writes the weights times each column of a block from `first` on, and its weighted mean. Columns past the last repeat
/// it, here and below.
HWY_INLINE void weigh_block(const Samples& columns, Index first, ReadSlice weights, WriteSlice weighted,
                            WriteSlice means) {
    const float* values[block_rows];
    Vec sums[block_rows];
#pragma GCC unroll 3
    for (int r = 0; r < block_rows; ++r) {
        values[r] = &columns(0, std::min(first + r, columns.cols() - 1));
        sums[r] = hn::Zero(Tag());
    }
    for (Index sample = 0, samples = columns.rows(); sample < samples; ++sample) {
#pragma GCC unroll 3
        for (int r = 0; r < block_rows; ++r) {
            const Vec product = hn::Mul(weights[sample], hn::Set(Tag(), values[r][sample]));
            weighted.set(sample * block_rows + r, product);
            sums[r] = hn::Add(sums[r], product);
        }
    }
#pragma GCC unroll 3
    for (int r = 0; r < block_rows; ++r) means.set(first + r, sums[r]);
}

/// Writes the covariances of the weighted columns, which start at `row`, with those from `column` on.
HWY_INLINE void covary_block(const Samples& columns, Index row, Index column, ReadSlice weighted, ReadSlice means,
                             WriteSlice covariances) {
    const Index variables = columns.cols();
    const float* values[block_columns];
    Vec sums[block_columns][block_rows];
#pragma GCC unroll 4
    for (int c = 0; c < block_columns; ++c) {
        values[c] = &columns(0, std::min(column + c, variables - 1));
#pragma GCC unroll 3
        for (int r = 0; r < block_rows; ++r) sums[c][r] = hn::Zero(Tag());
    }
    for (Index sample = 0, samples = columns.rows(); sample < samples; ++sample) {
#pragma GCC unroll 4
        for (int c = 0; c < block_columns; ++c) {
            const Vec value = hn::Set(Tag(), values[c][sample]);
#pragma GCC unroll 3
            for (int r = 0; r < block_rows; ++r)
                sums[c][r] = hn::MulAdd(weighted[sample * block_rows + r], value, sums[c][r]);
        }
    }
#pragma GCC unroll 4
    for (int c = 0; c < block_columns; ++c) {
#pragma GCC unroll 3
        for (int r = 0; r < block_rows; ++r) {
            const Index a = row + r, b = column + c;
            if (a >= variables || b > a) continue;
            const Vec covariance = hn::NegMulAdd(means[a], means[b], sums[c][r]);
            covariances.set(a * variables + b, covariance);
            covariances.set(b * variables + a, covariance);
        }
    }
}

void covariances_kernel(const Samples& columns, const float* weights, float* out, float* scratch) {
    float* const weighted = scratch;
    float* const means = weighted + block_rows * columns.rows() * width;
    for (Index lane = 0; lane < width; lane += hn::Lanes(Tag())) {
        for (Index row = 0; row < columns.cols(); row += block_rows) {
            weigh_block(columns, row, {weights + lane}, {weighted}, {means});
            for (Index column = 0; column < std::min(row + block_rows, columns.cols()); column += block_columns)
                covary_block(columns, row, column, {weighted}, {means}, {out + lane});
        }
    }
}

/// The inverse variance of each drawn predictor, and zero for one that is not drawn or is constant in the resample.
HWY_INLINE void step_sizes(ReadSlice covariances, ReadSlice priorities, Index variables, int draw, WriteSlice out) {
    const Tag tag;
    const Vec one = hn::Set(tag, 1.0F);
    const Vec least_variance = hn::Set(tag, 1e-4F);
    for (Index j = 1; j < variables; ++j) {
        Vec ahead = hn::Zero(tag);
        for (Index k = 1; k < variables; ++k) {
            ahead = hn::Add(ahead, hn::IfThenElseZero(hn::Gt(priorities[k], priorities[j]), one));
        }
        const Vec variance = covariances[j * variables + j];
        const auto used =
            hn::And(hn::Lt(ahead, hn::Set(tag, static_cast<float>(draw))), hn::Gt(variance, least_variance));
        out.set(j, hn::IfThenElseZero(used, hn::Div(one, hn::Max(variance, least_variance))));
    }
}

struct Descent {
    Index variables;
    int draw;
    float penalty;
    float tolerance;
    int most_passes;
};

/// Coordinates move in groups, after each of which the whole gradient is read and written only once.
constexpr int moves_together = 4;

/// Coordinate descent. A lane stops when it has converged, so its result does not depend on the vector's width.
HWY_INLINE void descend(const Descent& descent, ReadSlice covariances, WriteSlice steps, WriteSlice gradient,
                        WriteSlice coefficients) {
    const Tag tag;
    const Index variables = descent.variables;
    const Vec zero = hn::Zero(tag);
    for (Index j = 1; j < variables; ++j) gradient.set(j, covariances[j]);
    auto running = hn::Eq(zero, zero);
    for (int pass = 0; pass < descent.most_passes && !hn::AllFalse(tag, running); ++pass) {
        Vec residual = covariances[0];
        for (Index j = 1; j < variables; ++j) {
            residual = hn::NegMulAdd(coefficients[j], hn::Add(covariances[j], gradient[j]), residual);
        }
        const Vec threshold = hn::Mul(hn::Set(tag, descent.penalty), hn::Sqrt(hn::Max(residual, hn::Set(tag, 1e-3F))));
        Vec largest_move = zero;
        for (Index first = 1; first < variables; first += moves_together) {
            ReadSlice columns[moves_together];
            Vec moves[moves_together];
#pragma GCC unroll 4
            for (int m = 0; m < moves_together; ++m) {
                const Index j = std::min(first + m, variables - 1);
                columns[m] = {covariances.start + j * variables * width};
                moves[m] = zero;
                if (j < first + m) continue;
                Vec free = hn::MulAdd(coefficients[j], columns[m][j], gradient[j]);
#pragma GCC unroll 4
                for (int earlier = 0; earlier < m; ++earlier)
                    free = hn::NegMulAdd(moves[earlier], columns[earlier][j], free);
                const Vec shrunk = hn::Sub(free, hn::Min(hn::Max(free, hn::Neg(threshold)), threshold));
                const Vec updated = hn::IfThenElse(running, hn::Mul(shrunk, steps[j]), coefficients[j]);
                moves[m] = hn::Sub(updated, coefficients[j]);
                coefficients.set(j, updated);
                largest_move = hn::Max(largest_move, hn::Abs(moves[m]));
            }
            const auto move_gradient = [&](Index k, const auto& covariance) HWY_ATTR {
                Vec slope = gradient[k];
#pragma GCC unroll 4
                for (int m = 0; m < moves_together; ++m) slope = hn::NegMulAdd(moves[m], covariance(m), slope);
                gradient.set(k, slope);
            };
            // Reading only the lower triangle keeps most of the matrix in the first-level cache.
            const Index below = first + moves_together > variables ? variables : first;
            for (Index k = below; k < variables; ++k)
                move_gradient(k, [&](int m) HWY_ATTR { return covariances[k * variables + first + m]; });
            for (Index k = 1; k < below; ++k) move_gradient(k, [&](int m) HWY_ATTR { return columns[m][k]; });
        }
        running = hn::Gt(largest_move, hn::Set(tag, descent.tolerance));
    }
}

void lasso_kernel(const float* covariances, const float* priorities, Index variables, int draw, float penalty,
                  float tolerance, int most_passes, float* coefficients, float* scratch) {
    const WriteSlice steps{scratch};
    const WriteSlice gradient{scratch + variables * width};
    for (Index lane = 0; lane < width; lane += hn::Lanes(Tag())) {
        step_sizes({covariances + lane}, {priorities + lane}, variables, draw, steps);
        descend({variables, draw, penalty, tolerance, most_passes}, {covariances + lane}, steps, gradient,
                {coefficients + lane});
    }
}

/// Sweeps each variable but the first, as `Sweep` does, in a lower triangle that is packed by rows. A variable with
/// less than `least_variance` left is passed over, and gets zeros.
void sweep_kernel(float* triangle, Index variables, float least_variance, float* scratch) {
    const Tag tag;
    const WriteSlice pivots{scratch};
    for (Index lane = 0; lane < width; lane += hn::Lanes(tag)) {
        const WriteSlice matrix{triangle + lane};
        for (Index k = 1; k < variables; ++k) {
            for (Index a = 0; a < variables; ++a) pivots.set(a, matrix[LassoBatch::in_triangle(a, k)]);
            const Vec least = hn::Set(tag, least_variance);
            const auto taken = hn::Ge(pivots[k], least);
            const Vec inverse = hn::IfThenElseZero(taken, hn::Div(hn::Set(tag, 1.0F), hn::Max(pivots[k], least)));
            for (Index a = 0, at = 0; a < variables; ++a) {
                const Vec factor = hn::Mul(pivots[a], inverse);
                for (Index b = 0; b <= a; ++b, ++at) matrix.set(at, hn::NegMulAdd(factor, pivots[b], matrix[at]));
            }
            for (Index a = 0; a < variables; ++a)
                matrix.set(LassoBatch::in_triangle(a, k), hn::Mul(pivots[a], inverse));
            matrix.set(LassoBatch::in_triangle(k, k), hn::Neg(inverse));
        }
    }
}

}  // namespace rewired::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rewired {

HWY_EXPORT(covariances_kernel);
HWY_EXPORT(lasso_kernel);
HWY_EXPORT(sweep_kernel);

void LassoBatch::load(const Samples& columns, const Lanes& weights) {
    variables_ = columns.cols();
    covariances_.resize(variables_ * variables_);
    scratch_.resize(std::max<Index>(std::ssize(scratch_), 3 * (columns.rows() + variables_)));
    HWY_DYNAMIC_DISPATCH(covariances_kernel)(columns, weights.data(), covariances_[0].lanes.data(),
                                             scratch_[0].lanes.data());
}

LassoBatch::Lanes LassoBatch::solve(const Lanes& priorities, int draw, float penalty, float tolerance,
                                    int most_passes) {
    Lanes coefficients = Lanes::Zero(resamples, variables_);
    HWY_DYNAMIC_DISPATCH(lasso_kernel)(covariances_[0].lanes.data(), priorities.data(), variables_, draw, penalty,
                                       tolerance, most_passes, coefficients.data(), scratch_[0].lanes.data());
    return coefficients;
}

void LassoBatch::refit(Lanes& coefficients, std::span<const float> critical_squares) {
    // Each resample's own predictors move to the front, so that the sweep is only as large as the largest support.
    Eigen::Matrix<int, Eigen::Dynamic, resamples> supports = Eigen::MatrixXi::Zero(variables_, resamples);
    std::array<Index, resamples> sizes{};
    for (int lane = 0; lane < resamples; ++lane) {
        Index size = 1;
        for (int j = 1; j < variables_; ++j) {
            supports(size, lane) = j;
            size += static_cast<Index>(coefficients(lane, j) != 0);
        }
        sizes[lane] = size;
    }
    const Index largest = std::ranges::max(sizes);
    triangle_.assign(in_triangle(largest, 0), {});
    for (int lane = 0; lane < resamples; ++lane) {
        const int* const support = supports.col(lane).data();
        AlignedColumn* to = triangle_.data();
        for (Index a = 0; a < sizes[lane]; ++a) {
            const AlignedColumn* const from = &covariances_[support[a] * variables_];
            for (Index b = 0; b <= a; ++b) (to++)->lanes[lane] = from[support[b]].lanes[lane];
            to[-1].lanes[lane] += usual_ridge;
        }
    }
    // Beside its own copy a regulator would fail the t-test, and so would the copy.
    HWY_DYNAMIC_DISPATCH(sweep_kernel)(triangle_[0].lanes.data(), largest, 3 * usual_ridge, scratch_[0].lanes.data());
    for (int lane = 0; lane < resamples; ++lane) {
        const auto swept = [&](Index a, Index b) { return triangle_[in_triangle(a, b)].lanes[lane]; };
        std::size_t predictors = 0;
        for (Index k = 1; k < sizes[lane]; ++k) predictors += static_cast<std::size_t>(swept(k, k) < 0);
        for (Index k = 1; k < sizes[lane]; ++k) {
            const float slope = swept(k, 0), square = squared_partial_after_sweep(slope, swept(k, k), swept(0, 0));
            coefficients(lane, supports(k, lane)) = slope * static_cast<float>(square > critical_squares[predictors]);
        }
    }
}

}  // namespace rewired
#endif
