#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

namespace rewired {

/// One entry of the precision matrix in each of two groups.
struct EntryPair {
    double first = 0;
    double second = 0;

    double operator[](int group) const { return group == 0 ? first : second; }
};

/// The weights of an entry's size and of what joins the groups.
struct EntryPenalty {
    double sparsity = 0;
    double joining = 0;
    /// The entry must be the same in both groups.
    bool tied = false;

    /// Every penalty treats the groups alike, so a step from this point keeps a tied entry equal.
    [[nodiscard]] EntryPair start(EntryPair entry) const {
        const double middle = (entry.first + entry.second) / 2;
        return tied ? EntryPair{middle, middle} : entry;
    }
};

inline EntryPair soft_threshold_both(EntryPair entry, double threshold) {
    const auto shrunk = [=](double value) { return value - std::min(std::max(value, -threshold), threshold); };
    return {shrunk(entry.first), shrunk(entry.second)};
}

inline EntryPair fused_step(EntryPair entry, double sparsity, double joining) {
    const double middle = (entry.first + entry.second) / 2, half_gap = (entry.first - entry.second) / 2;
    const double kept = half_gap - std::min(std::max(half_gap, -joining), joining);
    return soft_threshold_both({middle + kept, middle - kept}, sparsity);
}

inline EntryPair group_step(EntryPair entry, double sparsity, double joining) {
    const auto [first, second] = soft_threshold_both(entry, sparsity);
    const double length = std::sqrt(first * first + second * second);
    const double kept = std::max(length - joining, 0.0) / (length + std::numeric_limits<double>::min());
    return {first * kept, second * kept};
}

/// A pair after a step on `threshold * (|x| + |y|) + pull * size^2 / (2 slack)`, for some size of the pair.
struct SprungPair {
    EntryPair entry;
    /// The size over the slack, which stays finite as both vanish.
    double tension = 0;
    /// The tension's derivative in the slack is `-tension / reach`.
    double reach = 1;
};

/// The size is sqrt(x^2 + y^2).
inline SprungPair spring_to_zero(EntryPair entry, double threshold, double pull, double slack) {
    const auto [x, y] = soft_threshold_both(entry, threshold);
    const double reach = slack + pull;
    return {{x * slack / reach, y * slack / reach}, std::sqrt(x * x + y * y) / reach, reach};
}

/// The size is |x - y|. Without slack, the two come out exactly equal.
inline SprungPair spring_together(EntryPair entry, double threshold, double pull, double slack) {
    const double middle = (entry.first + entry.second) / 2, gap = std::abs(entry.first - entry.second);
    // The outer value is the one farther from zero, mirrored here to be positive.
    const double centre = std::abs(middle), side = std::copysign(1, middle);
    const auto ordered = [&](double outer, double inner, double tension, double reach) -> SprungPair {
        const bool first_is_outer = std::abs(entry.first) > std::abs(entry.second);
        return {{side * (first_is_outer ? outer : inner), side * (first_is_outer ? inner : outer)}, tension, reach};
    };
    const double reach = slack + 2 * pull;
    if (const double half = gap / reach * slack / 2; centre - threshold > half) {
        return ordered(centre - threshold + half, centre - threshold - half, gap / reach, reach);
    }
    if (const double tension = (gap - 2 * threshold) / reach, half = tension * slack / 2; half > centre) {
        return ordered(centre + half, centre - half, tension, reach);
    }
    const double tension = std::max(centre + gap / 2 - threshold, 0.0) / (slack + pull);
    return ordered(tension * slack, 0, tension, slack + pull);
}

}  // namespace rewired
