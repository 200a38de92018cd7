#include "study/prepare/common_scale.hpp"

#include <algorithm>
#include <cmath>

#include "numeric/median.hpp"
#include "numeric/standardise.hpp"
#include "study/design/adjustment.hpp"

namespace rewired {

Vector logged_if_skewed(Vector values, const GroupRows& groups) {
    constexpr double clearly_skewed = 0.2;
    // Added before the logarithm, as a share of the lowest median.
    constexpr double offset_share = 0.05;
    if ((values.array() < 0).any()) return values;
    double skewness = 0, lowest_median = INFINITY;
    for (const std::vector<int>& rows : groups) {
        const std::vector<double> known = known_values(values, rows);
        const double median = median_of(known);
        const Eigen::ArrayXd distances = Eigen::ArrayXd::Map(known.data(), std::ssize(known)) - median;
        skewness += distances.sum() / distances.abs().sum() / std::ssize(groups);
        lowest_median = std::min(lowest_median, median);
    }
    if (skewness > clearly_skewed && lowest_median > 0) values = (values.array() + offset_share * lowest_median).log();
    return values;
}

Vector common_spreads(Vector values, const Labelling& observed, const ScoreTable& table) {
    for (const std::vector<int>& rows : observed.rows) {
        const double median = median_of(known_values(values, rows));
        for (const int row : rows) values[row] -= median;
    }
    const int known = replace_by_mid_ranks(values);
    Vector spreads(std::ssize(observed.rows));
    std::ranges::transform(observed.rows, spreads.begin(), [&](const std::vector<int>& rows) {
        double total = 0, sum = 0, squares = 0;
        for (const int row : rows) {
            if (std::isnan(values[row])) continue;
            const double weight = observed.weights.size() > 0 ? observed.weights[row] : 1;
            const double score = table.at(static_cast<int>(2 * values[row]), known);
            total += weight;
            sum += weight * score;
            squares += weight * score * score;
        }
        return total > 0 ? std::sqrt(std::max(0.0, squares - sum * sum / total) / total) : 0;
    });
    return spreads;
}

}  // namespace rewired
