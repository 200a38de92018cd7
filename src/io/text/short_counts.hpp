#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "io/text/short_decimal.hpp"

namespace rewired {

/// Reads up to `most` cells from `at`, while they hold one to eight digits, and moves `at` past them. It finds the
/// delimiters of 64 bytes at once, so that no cell waits for the one before. The last few of a row are left.
inline std::size_t read_short_counts(const char*& at, const char* end, char delimiter, double* values,
                                     std::size_t most) {
    constexpr std::size_t window = 64;
    constexpr std::uint64_t low_bits = 0x7f * each_byte, gather_bits = 0x0002040810204081;
    if (std::endian::native != std::endian::little) return 0;
    std::size_t count = 0;
    while (static_cast<std::size_t>(end - at) >= window + 8 && count + window / 2 <= most) {
        const char* const start = at;
        std::uint64_t delimiters = 0, strays = 0;
        for (std::size_t place = 0; place < window; place += 8) {
            const std::uint64_t word = word_at(start + place);
            const std::uint64_t unlike = word ^ static_cast<unsigned char>(delimiter) * each_byte;
            const std::uint64_t equal = ~(((unlike & low_bits) + low_bits) | unlike) & high_bits;
            const std::uint64_t digits = word ^ '0' * each_byte;
            strays |= (((digits & low_bits) + 0x76 * each_byte) | digits) & high_bits & ~equal;
            delimiters |= (equal * gather_bits) >> 56 << place;
        }
        if (strays != 0 || delimiters == 0) break;
        for (; delimiters != 0; delimiters &= delimiters - 1) {
            const std::size_t length = start + std::countr_zero(delimiters) - at;
            if (length - 1 > 7) return count;
            values[count++] = number_of_digits((word_at(at) ^ '0' * each_byte) << 8 * (8 - length));
            at += length + 1;
        }
    }
    return count;
}

}  // namespace rewired
