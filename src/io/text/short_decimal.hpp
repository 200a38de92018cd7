#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace rewired {

inline constexpr std::uint64_t each_byte = 0x0101010101010101, high_bits = 0x80 * each_byte;

inline std::uint64_t word_at(const char* bytes) {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes, sizeof word);
    return word;
}

/// Of a word that has a digit from 0 to 9 in each byte, the units in the highest.
inline std::int32_t number_of_digits(std::uint64_t digits) {
    digits = (digits * (10 << 8 | 1)) >> 8 & 0x00ff00ff00ff00ff;
    digits = (digits * (100 << 16 | 1)) >> 16 & 0x0000ffff0000ffff;
    return static_cast<std::int32_t>((digits * (std::uint64_t{10000} << 32 | 1)) >> 32);
}

/// Reads a cell of at most eight digits and marks, as most cells are, as one machine word. Its length decides no
/// branch, which is what slows general parsers down. One exact division gives the correctly rounded value.
/// Returns the length of the cell, or 0 for any other cell and for the last few of a row.
inline std::size_t read_short_decimal(std::string_view text, char delimiter, char decimal_mark, double& value) {
    static constexpr std::array<double, 16> divisors = {1,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                        -1, -1e1, -1e2, -1e3, -1e4, -1e5, -1e6, -1e7};
    if (std::endian::native != std::endian::little || text.size() < 10) return 0;
    // The end is found apart from the digits, so that the next cell need not wait for them.
    const std::uint64_t ahead = word_at(&text[1]) ^ static_cast<unsigned char>(delimiter) * each_byte;
    const std::size_t end = 1 + std::countr_zero((ahead - each_byte) & ~ahead & high_bits) / 8U;
    const std::size_t sign = text[0] == '-' ? 1 : 0, length = end - sign;
    if (text[end] != delimiter || length - 1 > 7) return 0;

    std::uint64_t digits = (word_at(&text[sign]) ^ '0' * each_byte) << 8 * (8 - length);
    std::size_t decimals = 0;
    if (const std::uint64_t others = ((digits + 0x76 * each_byte) | digits) & high_bits; others != 0) {
        decimals = 7 - std::countr_zero(others) / 8U;
        if ((others & (others - 1)) != 0 || decimals == 0 || text[end - 1 - decimals] != decimal_mark) return 0;
        digits = (digits & ((others >> 7) - 1)) << 8 | (digits & -(others << 1));
    }
    value = number_of_digits(digits) / divisors[8 * sign + decimals];
    return end;
}

}  // namespace rewired
