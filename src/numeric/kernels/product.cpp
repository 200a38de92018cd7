#include "numeric/kernels/product.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "numeric/kernels/product.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace rewired::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// Copies a band of the left factor into the first-level cache, and runs the right factor past it.
template <typename Real>
struct Multiplier {
    using Tag = hn::CappedTag<Real, 64 / sizeof(Real)>;
    static constexpr Index lanes = hn::MaxLanes(Tag());
    /// The sums of a tile take three quarters of the registers, of which AVX-512 has 32 and the others 16.
    static constexpr int tile_columns = 6, most_vectors = lanes * sizeof(Real) == 64 ? 4 : 2;
    static constexpr Index most_depth = 160;

    MatrixView<Real> left, right;
    Real* out;
    Index out_step;
    ProductOptions options;

    /// The rows of the left factor in hand, and the terms of their sums.
    struct Band {
        Index row, rows, term, terms;
    };

    template <int Vectors>
    HWY_INLINE void pack(const Band& band, Real* HWY_RESTRICT packed) const {
        constexpr Index height = Vectors * lanes;
        const Real* from = left.data + band.row * left.row_step + band.term * left.column_step;
        const Index row_step = left.row_step, term_step = left.column_step;
        for (Index term = 0; term < band.terms; ++term, from += term_step, packed += height) {
            Index row = 0;
            if (row_step == 1) {
                for (; row + lanes <= band.rows; row += lanes)
                    hn::Store(hn::LoadU(Tag(), from + row), Tag(), packed + row);
            }
            if (band.rows < height) hn::Store(hn::Zero(Tag()), Tag(), packed + height - lanes);
#pragma GCC unroll 8
            for (; row < band.rows; ++row) packed[row] = from[row * row_step];
        }
    }

    HWY_INLINE void write(hn::Vec<Tag> sums, bool add, Index count, Real* to) const {
        const auto weight = hn::Set(Tag(), static_cast<Real>(options.weight));
        HWY_ALIGN Real spare[lanes] = {};
        Real* const whole = count >= lanes ? to : spare;
        if (count < lanes && add) std::copy_n(to, count, spare);
        hn::StoreU(hn::MulAdd(weight, sums, add ? hn::LoadU(Tag(), whole) : hn::Zero(Tag())), Tag(), whole);
        if (count < lanes) std::copy_n(spare, count, to);
    }

    template <int Vectors>
    HWY_INLINE void multiply_tile(const Band& band, const Real* packed, Index column) const {
        const Index columns = std::min<Index>(tile_columns, right.columns - column), term_step = right.row_step;
        const Real* factors[tile_columns];
        hn::Vec<Tag> sums[tile_columns][Vectors];
#pragma GCC unroll 6
        for (int c = 0; c < tile_columns; ++c) {
            const Index place = column + std::min<Index>(c, columns - 1);
            factors[c] = right.data + place * right.column_step + band.term * term_step;
#pragma GCC unroll 4
            for (int v = 0; v < Vectors; ++v) {
                sums[c][v] = hn::Zero(Tag());
                __builtin_prefetch(out + place * out_step + band.row + v * lanes, 1);
            }
        }
        for (Index term = 0, at = 0; term < band.terms; ++term, at += term_step, packed += Vectors * lanes) {
#pragma GCC unroll 6
            for (int c = 0; c < tile_columns; ++c) {
                const auto factor = hn::Set(Tag(), factors[c][at]);
#pragma GCC unroll 4
                for (int v = 0; v < Vectors; ++v)
                    sums[c][v] = hn::MulAdd(hn::Load(Tag(), packed + v * lanes), factor, sums[c][v]);
            }
        }
        // Through memory, since indexing the sums by a variable would keep them out of the registers above.
        HWY_ALIGN Real tile[tile_columns][Vectors][lanes];
#pragma GCC unroll 6
        for (int c = 0; c < tile_columns; ++c) {
#pragma GCC unroll 4
            for (int v = 0; v < Vectors; ++v) hn::Store(sums[c][v], Tag(), tile[c][v]);
        }
        const bool add = options.add || band.term > 0;
        for (Index c = 0; c < columns; ++c) {
            Real* const to = out + (column + c) * out_step + band.row;
            for (int v = 0; v < Vectors; ++v)
                write(hn::Load(Tag(), tile[c][v]), add, band.rows - v * lanes, to + v * lanes);
        }
    }

    template <int Vectors>
    HWY_NOINLINE void multiply_band(const Band& band, Real* packed) const {
        if constexpr (Vectors > 1) {
            if (band.rows <= (Vectors - 1) * lanes) return multiply_band<Vectors - 1>(band, packed);
        }
        pack<Vectors>(band, packed);
        const Index end = options.lower ? std::min(right.columns, band.row + band.rows) : right.columns;
        for (Index column = 0; column < end; column += tile_columns) multiply_tile<Vectors>(band, packed, column);
    }

    void run() const {
        constexpr Index height = most_vectors * lanes;
        HWY_ALIGN Real packed[height * most_depth];
        const Index depth = left.columns, passes = std::max<Index>(1, (depth + most_depth - 1) / most_depth);
        for (Index pass = 0; pass < passes; ++pass) {
            const Index term = depth * pass / passes, terms = depth * (pass + 1) / passes - term;
            for (Index row = 0; row < left.rows; row += height)
                multiply_band<most_vectors>({row, std::min(height, left.rows - row), term, terms}, packed);
        }
    }
};

void multiply_floats(MatrixView<float> left, MatrixView<float> right, float* out, Index step, ProductOptions options) {
    Multiplier<float>{left, right, out, step, options}.run();
}

void multiply_doubles(MatrixView<double> left, MatrixView<double> right, double* out, Index step,
                      ProductOptions options) {
    Multiplier<double>{left, right, out, step, options}.run();
}

}  // namespace rewired::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rewired {

HWY_EXPORT(multiply_floats);
HWY_EXPORT(multiply_doubles);

void multiply(Eigen::Ref<Eigen::MatrixXf> out, MatrixView<float> left, MatrixView<float> right,
              const ProductOptions& options) {
    HWY_DYNAMIC_DISPATCH(multiply_floats)(left, right, out.data(), out.outerStride(), options);
}

void multiply(Eigen::Ref<Matrix> out, MatrixView<double> left, MatrixView<double> right,
              const ProductOptions& options) {
    HWY_DYNAMIC_DISPATCH(multiply_doubles)(left, right, out.data(), out.outerStride(), options);
}

}  // namespace rewired
#endif
