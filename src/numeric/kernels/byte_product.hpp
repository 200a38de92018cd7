#pragma once

#include <cstddef>
#include <cstdint>

namespace rewired {

/// A square tile of the products of columns of small integers, which are exact and so equal on every processor.
struct ByteTile {
    static constexpr std::size_t side = 192;
    static constexpr std::size_t panel = 64;
    /// So that a sum of two products fits 16 bits, which older processors need.
    static constexpr int largest = 63;
    /// The instructions take one factor without a sign, so this is added to it.
    static constexpr int offset = 64;

    /// Samples are taken four at a time.
    std::size_t quads = 0;
    /// By panel, then quad, then gene, then sample, with `offset` added.
    const std::uint8_t* rows = nullptr;
    const float* row_scales = nullptr;
    /// By gene, then sample.
    const std::int8_t* columns = nullptr;
    const std::int32_t* column_sums = nullptr;
    const float* column_scales = nullptr;
};

/// Writes each product times its two scales, column by column.
void multiply_bytes(const ByteTile& tile, float* out);

/// Lists where those of two tiles, taken as correlations, are at least `gap` apart by `FisherZ::gap`, as places in such
/// a column-wise tile. Returns how many. It is quicker than writing the tiles out and scanning them.
std::size_t list_byte_gaps(const ByteTile& first, const ByteTile& second, float gap, int* places);

}  // namespace rewired
