#pragma once

#include <cstdint>
#include <string_view>

namespace rewired {

/// The most rows, and the most columns, of a matrix or table.
constexpr std::int64_t most_names = 10'000'000;
constexpr std::int64_t longest_line = std::int64_t{256} << 20;
constexpr std::int64_t longest_name = 10'000;
constexpr std::int64_t largest_content = std::int64_t{64} << 30;

/// Refuses more than `most_names` rows or columns.
void check_shape(std::string_view origin, std::int64_t rows, std::int64_t columns);

/// Refuses data that would not fit in the memory that this process may use.
void check_memory(std::string_view origin, double bytes);

/// Refuses content past `largest_content`, or compressed far more tightly than measurements can be.
void check_expansion(std::string_view origin, double stored_bytes, double expanded_bytes);

}  // namespace rewired
