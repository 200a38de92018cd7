#include "study/prepare/level_test.hpp"

#include <algorithm>
#include <cmath>

#include "numeric/distributions.hpp"

namespace rewired {
namespace {

/// The mean of each unit in one group; NaN for a unit that has no value there.
Vector unit_means(const Vector& values, const std::vector<int>& rows, const std::vector<int>& units, int count) {
    Vector sums = Vector::Zero(count), sizes = sums;
    for (const int row : rows) {
        if (std::isnan(values[row])) continue;
        sums[units[row]] += values[row];
        ++sizes[units[row]];
    }
    return sums.cwiseQuotient(sizes);
}

}  // namespace

LevelTest::LevelTest(const StudyPlan& plan)
    : plan_(plan),
      adjustment_({}, plan.covariates),
      labels_(std::ssize(plan.is_case)),
      units_(std::ranges::max(plan.design.units) + 1) {
    std::ranges::copy(plan.is_case, labels_.begin());
    Vector unexplained = labels_;
    adjustment_.remove_from(unexplained);
    inflation_ = (labels_.array() - labels_.mean()).square().sum() / unexplained.squaredNorm();
}

void LevelTest::adjust(Vector& values) const {
    if (adjustment_.covariates() == 0) return;
    const std::vector<int> rows = observed_rows(values);
    Vector unexplained = labels_ + 0 * values, residuals = values;
    adjustment_.remove_from(unexplained);
    adjustment_.remove_from(residuals);
    unexplained = gather(unexplained, rows);
    residuals = gather(residuals, rows);
    const Vector known = gather(values, rows);
    Vector contrast = gather(labels_, rows);
    contrast.array() -= contrast.mean();
    // Where the covariates span the groups, the groups keep their own means.
    const Vector& estimator = unexplained.squaredNorm() > 0 ? unexplained : contrast;
    const double difference = estimator.dot(known) / estimator.squaredNorm();
    residuals += difference * (contrast - unexplained);
    residuals.array() += known.mean();
    scatter(residuals, rows, values);
}

LevelChange LevelTest::test(const Vector& adjusted) const {
    LevelChange change{.difference = 0};
    Vector influence = Vector::Zero(units_);
    std::array<double, 2> sizes{}, variances{};
    for (const int side : {0, 1}) {
        const Vector means = unit_means(adjusted, plan_.groups[side], plan_.design.units, units_);
        const std::vector<int> present = observed_rows(means);
        const double sign = side == 1 ? 1 : -1, mean = gather(means, present).mean();
        sizes[side] = static_cast<double>(present.size());
        const double weight = sign / std::sqrt(sizes[side] * (sizes[side] - 1));
        change.difference += sign * mean;
        for (const int unit : present) {
            const double deviation = weight * (means[unit] - mean);
            influence[unit] += deviation;
            variances[side] += deviation * deviation;
        }
    }
    const double samples = sizes[0] + sizes[1], kept_freedom = 1 - adjustment_.covariates() / (samples - 2);
    const double welch = std::pow(variances[0] + variances[1], 2) /
                         (variances[0] * variances[0] / (sizes[0] - 1) + variances[1] * variances[1] / (sizes[1] - 1));
    const double freedom = (samples > units_ ? std::min(sizes[0], sizes[1]) - 1 : welch) * kept_freedom;
    const double error = std::sqrt(influence.squaredNorm() * inflation_ / kept_freedom);
    if (freedom >= 1 && error > 0 && std::isfinite(error))
        change.p_value = t_two_sided(change.difference / error, freedom);
    return change;
}

}  // namespace rewired
