#include "io/layer_choice.hpp"

#include <algorithm>
#include <cmath>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "io/text/cells.hpp"
#include "io/text/vocabulary.hpp"

namespace rewired {
namespace {

enum class Rawness : std::uint8_t { scaled, unscaled, counts };

Rawness rawness_of(const LayerSample& layer) {
    const auto is_count = [](double value) { return std::isnan(value) || value == std::floor(value); };
    const std::vector<double>& values = layer.values;
    if (std::ranges::any_of(values, [](double value) { return value < 0; })) return Rawness::scaled;
    // A mask or a matrix of calls is whole too.
    const bool reaches_counts = std::ranges::any_of(values, [](double value) { return value > 2; });
    return reaches_counts && std::ranges::all_of(values, is_count) ? Rawness::counts : Rawness::unscaled;
}

}  // namespace

LayerChoice choose_layer(const std::vector<LayerSample>& layers, const std::string& wanted, std::string_view origin) {
    std::vector<std::string> names;
    names.reserve(layers.size());
    for (const LayerSample& layer : layers) names.push_back(valid_utf8(layer.name));
    if (layers.empty()) refuse("{} holds no matrix of values. Save it again with X.", origin);
    const std::vector others(names.begin() + 1, names.end());
    if (!wanted.empty()) {
        if (const auto found = std::ranges::find(names, wanted); found != names.end())
            return {static_cast<std::size_t>(found - names.begin())};
        refuse("{} has no layer {}. {}", origin, shown(wanted),
               others.empty() ? "Leave out --layer."
                              : fmt::format("Give --layer one of {}, beside {}.", examples(others, 20), names[0]));
    }
    if (others.empty()) return {};
    const Rawness usual = rawness_of(layers[0]);
    std::vector<std::size_t> better;
    for (std::size_t k = 1; k < layers.size() && usual != Rawness::counts; ++k) {
        if (rawness_of(layers[k]) == Rawness::counts) better.push_back(k);
    }
    // scanpy keeps the normalised values in raw when it scales X.
    if (better.empty() && usual == Rawness::scaled && names.back() == "raw" &&
        rawness_of(layers.back()) == Rawness::unscaled)
        better.push_back(layers.size() - 1);
    for (const std::size_t k : better) {
        if (better.size() > 1 && bare_word(names[k]) != "counts") continue;
        return {k, fmt::format("The values are {} of {}, since {} has been {}; --layer {} takes that.", names[k],
                               origin, names[0], usual == Rawness::scaled ? "scaled" : "normalised", names[0])};
    }
    if (better.size() > 1 && usual == Rawness::scaled) {
        refuse("{} of {} has been scaled, and both {} and {} hold counts. Choose one with --layer.", names[0], origin,
               names[better[0]], names[better[1]]);
    }
    return {0, fmt::format("The values are {} of {}; --layer can choose {}.", names[0], origin, examples(others, 20))};
}

}  // namespace rewired
