#include "inference/shared_scale.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "numeric/distributions.hpp"
#include "numeric/median.hpp"
#include "study/design/adjustment.hpp"

namespace rewired {
namespace {

/// In values that were never logged, such as FPKM, the spread grows with the level, and centring cannot undo that.
Eigen::VectorXf logged_if_skewed(const Eigen::VectorXf& values, const GroupRows& groups) {
    constexpr double clearly_skewed = 0.2;
    double skewness = 0;
    double lower_median = INFINITY;
    for (const std::vector<int>& rows : groups) {
        const std::vector<double> known = known_values(values, rows);
        const double median = median_of(known);
        const Eigen::ArrayXd distances = Eigen::ArrayXd::Map(known.data(), std::ssize(known)) - median;
        skewness += distances.sum() / distances.abs().sum() / 2;
        lower_median = std::min(lower_median, median);
    }
    if (!(skewness > clearly_skewed && lower_median > 0) || (values.array() < 0).any()) return values;
    return (values.array() + static_cast<float>(lower_median / 20)).log();
}

}  // namespace

std::array<Eigen::VectorXf, 2> shared_scale_scores(const Eigen::VectorXf& values, const GroupRows& groups) {
    const Eigen::VectorXf symmetric = logged_if_skewed(values, groups);
    std::array<Eigen::VectorXf, 2> scores;
    std::array<float, 2> present{};
    std::vector<float*> cells;
    for (const int group : {0, 1}) {
        const std::vector<double> known = known_values(symmetric, groups[group]);
        present[group] = static_cast<float>(known.size());
        scores[group] = symmetric(groups[group]).array() - static_cast<float>(median_of(known));
        for (float& value : scores[group]) {
            if (std::isnan(value)) {
                value = 0;
            } else {
                cells.push_back(&value);
            }
        }
    }
    std::ranges::sort(cells, {}, [](const float* cell) { return *cell; });
    for (std::size_t begin = 0, end = 0; begin < cells.size(); begin = end) {
        while (end < cells.size() && *cells[end] == *cells[begin]) ++end;
        const auto score = static_cast<float>(normal_quantile(0.5 * (begin + end) / cells.size()));
        for (std::size_t k = begin; k < end; ++k) *cells[k] = score;
    }
    for (const int group : {0, 1})
        scores[group] = (scores[group].array() - scores[group].mean()) / std::sqrt(present[group]);
    return scores;
}

}  // namespace rewired
