#pragma once

#include <cstdint>
#include <vector>

#include "numeric/kernels/byte_product.hpp"
#include "numeric/matrix.hpp"

namespace rewired {

/// The correlations of standardised columns after rounding them to seven bits: up to four times as quick as single
/// precision, and wrong by about a fiftieth of a correlation's own standard error.
class ByteCorrelations {
public:
    static constexpr Index side = ByteTile::side;

    explicit ByteCorrelations(const Samples& standardised);

    /// The square tile that starts at these multiples of `side`. Past the last gene it holds 0.
    [[nodiscard]] ByteTile tile(Index row, Index column) const;

private:
    Index quads_;
    /// Whole cache lines, so that no load straddles two.
    struct alignas(64) Line {
        std::uint8_t bytes[64];
    };
    std::vector<Line> panels_;
    std::vector<std::int8_t> columns_;
    std::vector<std::int32_t> sums_;
    std::vector<float> scales_;
};

}  // namespace rewired
