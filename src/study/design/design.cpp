#include "study/design/design.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "base/progress.hpp"

namespace rewired {
namespace {

constexpr std::uint8_t in_both_groups = 2;

struct UnitLayout {
    /// Each unit's label, or `in_both_groups`.
    std::vector<std::uint8_t> kinds;
    /// For each stratum, its units that are in one group.
    std::vector<std::vector<int>> strata;
};

UnitLayout lay_out_units(const Design& design, const Labels& observed) {
    const int units = std::ranges::max(design.units) + 1;
    UnitLayout layout{std::vector<std::uint8_t>(units), {}};
    std::vector<int> stratum(units, -1);
    for (std::size_t sample = 0; sample < observed.size(); ++sample) {
        const int unit = design.units[sample];
        const bool agrees = stratum[unit] < 0 || layout.kinds[unit] == observed[sample];
        layout.kinds[unit] = agrees ? observed[sample] : in_both_groups;
        stratum[unit] = design.strata[sample];
    }
    layout.strata.resize(std::ranges::max(design.strata) + 1);
    for (int unit = 0; unit < units; ++unit) {
        if (layout.kinds[unit] != in_both_groups) layout.strata[stratum[unit]].push_back(unit);
    }
    return layout;
}

std::vector<std::uint8_t> draw_swaps(const UnitLayout& layout, Random& random) {
    std::vector<std::uint8_t> swaps(layout.kinds.size());
    for (std::size_t unit = 0; unit < swaps.size(); ++unit) {
        if (layout.kinds[unit] == in_both_groups) swaps[unit] = random.below(2);
    }
    for (const std::vector<int>& units : layout.strata) {
        std::vector<int> partners = units;
        random.shuffle(partners);
        for (std::size_t k = 0; k < units.size(); ++k)
            swaps[units[k]] = layout.kinds[units[k]] ^ layout.kinds[partners[k]];
    }
    return swaps;
}

}  // namespace

GroupRows rows_of(const Labels& labels) {
    GroupRows rows;
    for (int row = 0; row < labels.size(); ++row) {
        if (labels[row] != left_out) rows[labels[row]].push_back(row);
    }
    return rows;
}

Labels permuted_labels(const Design& design, const Labels& observed, Random& random) {
    const UnitLayout layout = lay_out_units(design, observed);
    Labels labels(observed.size());
    while (true) {
        check_cancelled();
        const std::vector<std::uint8_t> swaps = draw_swaps(layout, random);
        for (std::size_t k = 0; k < labels.size(); ++k) labels[k] = observed[k] ^ swaps[design.units[k]];
        const auto cases = std::ranges::count(labels, 1);
        if (std::min(cases, std::ssize(labels) - cases) >= fewest_samples) return labels;
    }
}

Labels subsampled_labels(const Design& design, const Labels& observed, double share, Random& random) {
    const UnitLayout layout = lay_out_units(design, observed);
    std::array<std::int64_t, 3> wanted{};
    for (const std::uint8_t kind : layout.kinds) ++wanted[kind];
    for (std::int64_t& count : wanted) count = std::max(1L, std::lround(share * static_cast<double>(count)));
    std::vector<int> order(layout.kinds.size());
    std::iota(order.begin(), order.end(), 0);
    random.shuffle(order);
    std::vector<bool> kept(order.size());
    for (const int unit : order) kept[unit] = wanted[layout.kinds[unit]]-- > 0;
    Labels labels = observed;
    for (std::size_t sample = 0; sample < labels.size(); ++sample) {
        if (!kept[design.units[sample]]) labels[sample] = left_out;
    }
    return labels;
}

double count_labellings(const Design& design, const Labels& observed) {
    const UnitLayout layout = lay_out_units(design, observed);
    double count = std::exp2(static_cast<double>(std::ranges::count(layout.kinds, in_both_groups)));
    for (const std::vector<int>& units : layout.strata) {
        const auto cases = std::ranges::count_if(units, [&](int unit) { return layout.kinds[unit] == 1; });
        const auto controls = static_cast<double>(std::ssize(units) - cases);
        for (int k = 1; k <= cases; ++k) count = count * (controls + k) / k;
    }
    return std::round(count);
}

std::vector<int> crossed(const std::vector<int>& first, const std::vector<int>& second) {
    std::map<std::pair<int, int>, int> numbers;
    std::vector<int> levels(first.size());
    for (std::size_t k = 0; k < levels.size(); ++k) {
        levels[k] = numbers.try_emplace({first[k], second[k]}, numbers.size()).first->second;
    }
    return levels;
}

std::vector<int> level_sizes(const std::vector<int>& levels) {
    std::vector<int> sizes(std::ranges::max(levels) + 1);
    for (const int level : levels) ++sizes[level];
    return sizes;
}

}  // namespace rewired
