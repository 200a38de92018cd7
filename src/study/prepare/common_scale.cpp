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

Vector common_spreads(const Vector& values, const Labelling& observed, const ScoreTable& table) {
    // In mean distances from the median; a normal value lies further once in a thousand.
    constexpr double farthest = 4;
    constexpr int cuts = 4;
    Vector spreads(std::ssize(observed.rows));
    std::ranges::transform(observed.rows, spreads.begin(), [&](const std::vector<int>& rows) {
        Vector ranks = values(rows);
        const int known = replace_by_mid_ranks(ranks);
        const double median = median_of(known_values(values, rows));
        // A wild value raises the mean distance, so that is taken again after each cut.
        double limit = INFINITY;
        for (int cut = 0; cut < cuts; ++cut) {
            double distance = 0, off_median = 0;
            for (const int row : rows) {
                if (!(std::abs(values[row] - median) > 0)) continue;
                distance += std::min(std::abs(values[row] - median), limit);
                ++off_median;
            }
            limit = farthest * distance / std::max(off_median, 1.0);
        }
        double total = 0, sum = 0, scores = 0, squares = 0, products = 0;
        for (Index k = 0; k < ranks.size(); ++k) {
            if (std::isnan(values[rows[k]])) continue;
            const double weight = observed.weights.size() > 0 ? observed.weights[rows[k]] : 1;
            const double value = std::clamp(values[rows[k]] - median, -limit, limit);
            const double score = table.at(static_cast<int>(2 * ranks[k]), known);
            total += weight;
            sum += weight * value;
            scores += weight * score;
            squares += weight * score * score;
            products += weight * score * value;
        }
        const double variance = total * squares - scores * scores;
        return variance > 0 ? (total * products - scores * sum) / (total * std::sqrt(variance)) : 0;
    });
    return spreads.mean() > 0 ? Vector(spreads / spreads.mean()) : spreads;
}

}  // namespace rewired
