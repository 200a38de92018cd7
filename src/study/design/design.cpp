#include "study/design/design.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <unordered_map>

#include "base/progress.hpp"

namespace rewired {
std::vector<int> Design::centres() const {
    if (clusters.empty() || batches.empty()) return clusters.empty() ? batches : clusters;
    return crossed(clusters, batches);
}

int Design::terms() const {
    return static_cast<int>(covariates.cols()) + (batches.empty() ? 0 : std::ranges::max(batches));
}

Slots::Slots(const Design& design, const std::vector<int>& values)
    : of_sample(crossed(design.units, values)),
      of_unit(std::ranges::max(design.units) + 1),
      of_stratum(std::ranges::max(design.strata) + 1) {
    for (int sample = 0; sample < of_sample.size(); ++sample) {
        if (of_sample[sample] < first_samples.size()) continue;
        first_samples.push_back(sample);
        of_unit[design.units[sample]].push_back(of_sample[sample]);
    }
    sizes = level_sizes(of_sample);
    for (const std::vector<int>& slots : of_unit) {
        if (slots.size() == 1) of_stratum[design.strata[first_samples[slots[0]]]].push_back(slots[0]);
    }
}

std::vector<int> reorder_slots(const Slots& slots, const Condition& condition, Random& random) {
    while (true) {
        check_cancelled();
        std::vector<int> sources = slots.first_samples;
        for (const std::vector<int>& own : slots.of_unit) {
            for (int k = 1; k < own.size(); ++k) std::swap(sources[own[k]], sources[own[k - random.below(k + 1)]]);
        }
        for (const std::vector<int>& stratum : slots.of_stratum) {
            std::vector<int> partners = stratum;
            random.shuffle(partners);
            for (std::size_t k = 0; k < stratum.size(); ++k) sources[stratum[k]] = slots.first_samples[partners[k]];
        }
        std::vector<int> sizes(condition.count());
        for (std::size_t slot = 0; slot < sources.size(); ++slot)
            sizes[condition.groups[sources[slot]]] += slots.sizes[slot];
        if (std::ranges::min(sizes) >= fewest_samples) return sources;
    }
}

Labelling draw_permutation(const Design& design, const Condition& condition, Random& random) {
    const Slots slots(design, condition.values());
    const std::vector<int> sources = reorder_slots(slots, condition, random);
    std::vector<int> of_sample(slots.of_sample.size());
    std::ranges::transform(slots.of_sample, of_sample.begin(), [&](int slot) { return sources[slot]; });
    return {condition, std::move(of_sample)};
}

Labelling draw_subsample(const Design& design, const Condition& condition, double share, Random& random) {
    const Slots slots(design, condition.groups);
    const auto kind_of = [&](const std::vector<int>& own) {
        return own.size() == 1 ? condition.groups[slots.first_samples[own[0]]] : condition.count();
    };
    std::vector<std::int64_t> wanted(condition.count() + 1);
    for (const std::vector<int>& own : slots.of_unit) ++wanted[kind_of(own)];
    for (std::int64_t& count : wanted) count = std::max(1L, std::lround(share * static_cast<double>(count)));
    std::vector<int> order(slots.of_unit.size());
    std::iota(order.begin(), order.end(), 0);
    random.shuffle(order);
    std::vector<bool> kept(order.size());
    for (const int unit : order) kept[unit] = wanted[kind_of(slots.of_unit[unit])]-- > 0;
    std::vector<int> sources(design.units.size());
    for (int sample = 0; sample < sources.size(); ++sample)
        sources[sample] = kept[design.units[sample]] ? sample : left_out;
    return {condition, std::move(sources)};
}

double count_labellings(const Design& design, const Condition& condition) {
    const std::vector<int> values = condition.values();
    const Slots slots(design, values);
    double count = 1;
    for (const std::vector<int>& own : slots.of_unit) {
        for (int k = 2; k <= own.size(); ++k) count *= k;
    }
    for (const std::vector<int>& stratum : slots.of_stratum) {
        std::unordered_map<int, int> alike;
        int seen = 0;
        for (const int slot : stratum) count = count * ++seen / ++alike[values[slots.first_samples[slot]]];
    }
    return std::round(count);
}

std::vector<int> crossed(const std::vector<int>& first, const std::vector<int>& second) {
    std::unordered_map<std::int64_t, int> numbers;
    std::vector<int> levels(first.size());
    for (std::size_t k = 0; k < levels.size(); ++k) {
        levels[k] = numbers.try_emplace(std::int64_t{first[k]} << 32 | second[k], numbers.size()).first->second;
    }
    return levels;
}

std::vector<int> level_sizes(const std::vector<int>& levels) {
    std::vector<int> sizes(std::ranges::max(levels) + 1);
    for (const int level : levels) ++sizes[level];
    return sizes;
}

}  // namespace rewired
