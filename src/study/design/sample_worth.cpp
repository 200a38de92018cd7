#include "study/design/sample_worth.hpp"

#include <algorithm>

namespace rewired {
namespace {

/// How much the samples of one donor being alike raises the variance of a correlation between unrelated genes.
double design_effect(const Samples& scores, const std::vector<int>& units) {
    const std::vector<int> sizes = level_sizes(units);
    const auto samples = static_cast<double>(scores.rows());
    double pairs = 0;
    for (const double size : sizes) pairs += size * (size - 1);
    if (pairs == 0) return 1;
    double products = 0, squares = 0;
    Vector sums(std::ssize(sizes));
    for (const auto& gene : scores.colwise()) {
        sums.setZero();
        for (Index row = 0; row < scores.rows(); ++row) sums[units[row]] += gene[row];
        squares += gene.squaredNorm();
        products += sums.squaredNorm() - gene.squaredNorm();
    }
    const double within_unit = squares > 0 ? products / pairs / (squares / samples) : 0;
    return 1 + pairs / samples * within_unit * within_unit;
}

}  // namespace

double sample_worth(const Group& group, const Design& design, const Adjustment& adjustment) {
    const auto samples = static_cast<double>(group.rows.size());
    const double freedom = adjustment.freedom() + 1;
    // Centring on the donors has already taken out what their samples share.
    double effect = design.clusters.empty() ? design_effect(group.values, levels_of_rows(design.units, group.rows)) : 1;
    if (group.weights.size() > 0) effect *= group.weights.squaredNorm() / samples;
    constexpr double fewest_for_a_test = 4;
    return std::min(1.0, std::max(freedom / effect, fewest_for_a_test) / samples);
}

}  // namespace rewired
