#include "inference/shared_scale.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "numeric/distributions.hpp"
#include "numeric/median.hpp"
#include "numeric/standardise.hpp"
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
    Eigen::VectorXf ranks = symmetric;
    for (const int group : {0, 1}) {
        const std::vector<double> known = known_values(symmetric, groups[group]);
        present[group] = static_cast<float>(known.size());
        ranks(groups[group]).array() -= static_cast<float>(median_of(known));
    }
    const double count = replace_by_mid_ranks(ranks);
    for (float& rank : ranks) rank = std::isnan(rank) ? 0 : static_cast<float>(normal_quantile(rank / count));
    for (const int group : {0, 1}) scores[group] = ranks(groups[group]);
    for (const int group : {0, 1})
        scores[group] = (scores[group].array() - scores[group].mean()) / std::sqrt(present[group]);
    return scores;
}

}  // namespace rewired
