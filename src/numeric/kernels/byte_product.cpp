#include "numeric/kernels/byte_product.hpp"

#include <bit>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "numeric/kernels/byte_product.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace rewired::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Sums = hn::CappedTag<std::int32_t, 16>;
using SumVector = hn::Vec<Sums>;
using Reals = hn::Rebind<float, Sums>;

/// Adds the four products of each lane's unsigned and signed bytes. Highway has this only from 1.0.5 on.
HWY_INLINE SumVector add_quad_products(SumVector sum, SumVector left, SumVector right) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3_DL
    // Its older versions check for this instruction, but do not let the compiler use it.
    asm("vpdpbusd %2, %1, %0" : "+v"(sum.raw) : "v"(left.raw), "v"(right.raw));
    return sum;
#elif HWY_TARGET == HWY_AVX3
    return hn::Add(sum, SumVector{_mm512_madd_epi16(_mm512_maddubs_epi16(left.raw, right.raw), _mm512_set1_epi16(1))});
#elif HWY_TARGET == HWY_AVX2
    return hn::Add(sum, SumVector{_mm256_madd_epi16(_mm256_maddubs_epi16(left.raw, right.raw), _mm256_set1_epi16(1))});
#elif HWY_TARGET != HWY_SCALAR && (HWY_MAJOR > 1 || HWY_MINOR > 0 || HWY_PATCH >= 5)
    // The left bytes are below 128, so they may pass for signed ones.
    const hn::Repartition<std::int8_t, Sums> bytes;
    return hn::SumOfMulQuadAccumulate(Sums(), hn::BitCast(bytes, left), hn::BitCast(bytes, right), sum);
#else
    for (int shift = 0; shift < 32; shift += 8) {
        sum = hn::Add(sum, hn::Mul(hn::ShiftRight<24>(hn::ShiftLeftSame(left, shift)),
                                   hn::ShiftRight<24>(hn::ShiftLeftSame(right, shift))));
    }
    return sum;
#endif
}

/// The sums of a patch of the tile fill the registers.
constexpr std::size_t patch_vectors = HWY_MAX_BYTES >= 64 ? 4 : 2;
constexpr std::size_t patch_columns = 6;

/// Hands `take` each vector of the patch, after its column and its place in that.
template <typename Take>
HWY_INLINE void multiply_patch(const ByteTile& tile, std::size_t row, std::size_t column, const Take& take) {
    const Sums tag;
    const std::size_t lanes = hn::Lanes(tag), length = 4 * tile.quads;
    const auto* left = reinterpret_cast<const std::int32_t*>(tile.rows) +
                       row / ByteTile::panel * ByteTile::panel * tile.quads + row % ByteTile::panel;
    const std::int8_t* right = tile.columns + column * length;
    SumVector sums[patch_columns][patch_vectors];
#pragma GCC unroll 6
    for (std::size_t c = 0; c < patch_columns; ++c) {
        for (SumVector& sum : sums[c]) sum = hn::Set(tag, -ByteTile::offset * tile.column_sums[column + c]);
    }
    for (std::size_t quad = 0; quad < tile.quads; ++quad, left += ByteTile::panel, right += 4) {
        SumVector rows[patch_vectors];
#pragma GCC unroll 4
        for (std::size_t v = 0; v < patch_vectors; ++v) rows[v] = hn::LoadU(tag, left + v * lanes);
#pragma GCC unroll 6
        for (std::size_t c = 0; c < patch_columns; ++c) {
            std::int32_t four = 0;
            std::memcpy(&four, right + c * length, sizeof four);
            const SumVector repeated = hn::Set(tag, four);
#pragma GCC unroll 4
            for (std::size_t v = 0; v < patch_vectors; ++v)
                sums[c][v] = add_quad_products(sums[c][v], rows[v], repeated);
        }
    }
    const Reals reals;
#pragma GCC unroll 6
    for (std::size_t c = 0; c < patch_columns; ++c) {
#pragma GCC unroll 4
        for (std::size_t v = 0; v < patch_vectors; ++v) {
            const auto scale = hn::Mul(hn::LoadU(reals, tile.row_scales + row + v * lanes),
                                       hn::Set(reals, tile.column_scales[column + c]));
            take(c, v * lanes, hn::Mul(hn::ConvertTo(reals, sums[c][v]), scale));
        }
    }
}

void multiply_bytes_kernel(const ByteTile& tile, float* out) {
    for (std::size_t row = 0; row < ByteTile::side; row += patch_vectors * hn::Lanes(Sums())) {
        for (std::size_t column = 0; column < ByteTile::side; column += patch_columns) {
            multiply_patch(tile, row, column, [&](std::size_t c, std::size_t r, hn::Vec<Reals> products) HWY_ATTR {
                hn::StoreU(products, Reals(), out + (column + c) * ByteTile::side + row + r);
            });
        }
    }
}

std::size_t list_byte_gaps_kernel(const ByteTile& first, const ByteTile& second, float gap, int* places) {
    const Reals reals;
    constexpr std::size_t patch_rows = patch_vectors * hn::MaxLanes(reals);
    const auto least = hn::Set(reals, gap);
    HWY_ALIGN float patch[patch_columns][patch_rows];
    std::size_t found = 0;
    for (std::size_t row = 0; row < ByteTile::side; row += patch_rows) {
        for (std::size_t column = 0; column < ByteTile::side; column += patch_columns) {
            multiply_patch(first, row, column, [&](std::size_t c, std::size_t r, hn::Vec<Reals> a) HWY_ATTR {
                hn::Store(a, reals, &patch[c][r]);
            });
            auto widest = hn::Zero(reals);
            multiply_patch(second, row, column, [&](std::size_t c, std::size_t r, hn::Vec<Reals> b) HWY_ATTR {
                const auto a = hn::Load(reals, &patch[c][r]);
                const auto width = hn::MulAdd(hn::Mul(a, b), least, hn::AbsDiff(a, b));
                hn::Store(width, reals, &patch[c][r]);
                widest = hn::Max(widest, width);
            });
            if (hn::AllTrue(reals, hn::Lt(widest, least))) continue;
            for (std::size_t c = 0; c < patch_columns; ++c) {
                std::uint64_t wide = 0;
                for (std::size_t r = 0; r < patch_rows; r += hn::Lanes(reals)) {
                    std::uint64_t bits = 0;
                    hn::StoreMaskBits(reals, hn::Ge(hn::Load(reals, &patch[c][r]), least),
                                      reinterpret_cast<std::uint8_t*>(&bits));
                    wide |= bits << r;
                }
                for (; wide != 0; wide &= wide - 1)
                    places[found++] = static_cast<int>((column + c) * ByteTile::side + row) + std::countr_zero(wide);
            }
        }
    }
    return found;
}

}  // namespace rewired::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rewired {

HWY_EXPORT(multiply_bytes_kernel);
HWY_EXPORT(list_byte_gaps_kernel);

void multiply_bytes(const ByteTile& tile, float* out) {
    HWY_DYNAMIC_DISPATCH(multiply_bytes_kernel)(tile, out);
}

std::size_t list_byte_gaps(const ByteTile& first, const ByteTile& second, float gap, int* places) {
    return HWY_DYNAMIC_DISPATCH(list_byte_gaps_kernel)(first, second, gap, places);
}

}  // namespace rewired
#endif
