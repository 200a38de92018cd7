#include "numeric/correlation/byte_correlations.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "base/parallel.hpp"

namespace rewired {

ByteCorrelations::ByteCorrelations(const Samples& standardised) : quads_((standardised.rows() + 3) / 4) {
    constexpr Index panel = ByteTile::panel;
    const Index samples = standardised.rows(), genes = (standardised.cols() + side - 1) / side * side;
    panels_.resize(genes * quads_ * 4 / sizeof(Line));
    columns_.resize(genes * quads_ * 4);
    sums_.resize(genes);
    scales_.resize(genes);
    // With very many samples the steps grow, so that a sum of products fits 32 bits.
    const float finest = std::sqrt(0x1p30F / static_cast<float>(samples));
    parallel_blocks(standardised.cols(), 1024, [&](Index begin, Index end) {
        for (Index gene = begin; gene < end; ++gene) {
            const float* values = standardised.col(gene).data();
            const float steps = std::min(finest, ByteTile::largest / standardised.col(gene).cwiseAbs().maxCoeff());
            std::int8_t* column = &columns_[gene * quads_ * 4];
            std::int32_t sum = 0, squares = 0;
            for (Index k = 0, count = samples; k < count; ++k) {
                const float scaled = values[k] * steps;
                const auto rounded = static_cast<std::int32_t>(scaled + std::copysign(0.5F, scaled));
                column[k] = static_cast<std::int8_t>(rounded);
                sum += rounded;
                squares += rounded * rounded;
            }
            sums_[gene] = sum;
            scales_[gene] = squares > 0 ? 1 / std::sqrt(static_cast<float>(squares)) : 0;

            auto* place =
                reinterpret_cast<std::uint8_t*>(panels_.data()) + 4 * (gene / panel * panel * quads_ + gene % panel);
            for (Index quad = 0; quad < quads_; ++quad, place += 4 * panel) {
                std::uint32_t four = 0;
                std::memcpy(&four, column + 4 * quad, sizeof four);
                // Adds the offset to each byte, with no carry between them.
                four = (four & 0x7F7F7F7FU) ^ (0x01010101U * ByteTile::offset);
                std::memcpy(place, &four, sizeof four);
            }
        }
    });
}

ByteTile ByteCorrelations::tile(Index row, Index column) const {
    return {.quads = static_cast<std::size_t>(quads_),
            .rows = reinterpret_cast<const std::uint8_t*>(panels_.data()) + row * quads_ * 4,
            .row_scales = &scales_[row],
            .columns = &columns_[column * quads_ * 4],
            .column_sums = &sums_[column],
            .column_scales = &scales_[column]};
}

}  // namespace rewired
