#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

namespace rewired {

/// Below this share of the values' squares, what centring or a regression leaves of them is rounding error.
inline constexpr double rounding_share = 1e-20;

/// Centres the values, and scales them so that their squares sum to `total`, unless they are constant. A missing value
/// takes no part, and becomes 0.
template <typename Values>
void standardise_with_gaps(Values&& values, double total) {
    double sum = 0, present = 0, before = 0, squares = 0;
    for (const double value : values) {
        if (std::isnan(value)) continue;
        sum += value;
        before += value * value;
        ++present;
    }
    for (auto& value : values) {
        value = std::isnan(value) ? 0 : value - sum / present;
        squares += static_cast<double>(value) * value;
    }
    const double length = std::sqrt(squares / total);
    for (auto& value : values) value = squares > rounding_share * before ? value / length : 0;
}

/// Replaces each value by the number below it plus half the number equal to it. A missing value stays missing.
/// Returns how many are not missing.
template <typename Values>
int replace_by_mid_ranks(Values&& values) {
    using Value = std::remove_reference_t<decltype(values[0])>;
    // Sparse data are mostly at their lowest value, and those cells need no sorting.
    Value lowest = INFINITY;
    for (const Value value : values) lowest = std::min(lowest, value);
    std::vector<std::pair<Value, int>> above;
    int at_lowest = 0;
    for (int k = 0; k < values.size(); ++k) {
        if (values[k] > lowest) above.emplace_back(values[k], k);
        at_lowest += static_cast<int>(values[k] == lowest);
    }
    for (Value& value : values) value = value == lowest ? at_lowest / Value{2} : value;
    std::ranges::sort(above, {}, &std::pair<Value, int>::first);
    for (std::size_t begin = 0, end = 0; begin < above.size(); begin = end) {
        while (end < above.size() && above[end].first == above[begin].first) ++end;
        for (std::size_t k = begin; k < end; ++k) values[above[k].second] = at_lowest + (begin + end) / Value{2};
    }
    return at_lowest + static_cast<int>(above.size());
}

}  // namespace rewired
