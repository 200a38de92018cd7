#include "study/prepare/level_test.hpp"

#include <algorithm>
#include <cmath>

#include "numeric/distributions.hpp"
#include "numeric/linalg/lapack.hpp"
#include "numeric/standardise.hpp"

namespace rewired {
namespace {

/// Covariates that leave less of a contrast than this share span it.
constexpr double least_unexplained = 1e-12;

/// The mean of each unit over these rows; NaN for a unit that has no value there.
Vector unit_means(const Vector& values, const std::vector<int>& rows, const std::vector<int>& units, int count) {
    Vector sums = Vector::Zero(count), sizes = sums;
    for (const int row : rows) {
        if (std::isnan(values[row])) continue;
        sums[units[row]] += values[row];
        ++sizes[units[row]];
    }
    return sums.cwiseQuotient(sizes);
}

Matrix contrasts_of(const Condition& condition) {
    const Matrix contrasts = condition.is_trait() ? Matrix::Map(condition.trait.data(), std::ssize(condition.trait), 1)
                                                  : indicators_of(condition.groups);
    return contrasts.rowwise() - contrasts.colwise().mean();
}

std::optional<Matrix> deflation_of(const Matrix& contrasts, const Matrix& unexplained) {
    const auto [sizes, axes] = symmetric_eigen(contrasts.transpose() * contrasts);
    if (!(sizes.minCoeff() > 0)) return std::nullopt;
    const Matrix whitening = axes * sizes.cwiseSqrt().cwiseInverse().asDiagonal();
    const auto [shares, turn] = symmetric_eigen(times_own_transpose((unexplained * whitening).transpose()));
    if (shares.minCoeff() < least_unexplained) return std::nullopt;
    return whitening * turn * shares.cwiseSqrt().asDiagonal() *
           (axes * sizes.cwiseSqrt().asDiagonal() * turn).transpose();
}

}  // namespace

LevelTest::LevelTest(const Condition& condition, const Design& design, const Matrix& covariates)
    : condition_(condition),
      design_(design),
      groups_(condition.rows()),
      adjustment_(design.batches, covariates),
      contrasts_(contrasts_of(condition)),
      unexplained_(adjustment_.residuals_of(contrasts_)),
      deflation_(deflation_of(contrasts_, unexplained_)),
      units_(std::ranges::max(design.units) + 1) {
    if (!condition.is_trait()) return;
    slots_ = crossed(design.units, condition.values());
    const TraitSummary summary = trait_summary(condition);
    trait_range_ = summary.high - summary.low;
}

void LevelTest::adjust(Vector& values) const {
    if (adjustment_.terms() == 0) return;
    const auto adjusted = [](const Vector& known, Vector residuals, const Matrix& contrasts, const Matrix& unexplained,
                             bool are_spanned) {
        // Where the covariates span the groups, the groups keep their own means.
        const Matrix& estimator = are_spanned ? contrasts : unexplained;
        if (const auto effects =
                positive_definite_solve(estimator.transpose() * estimator, estimator.transpose() * known))
            residuals += (contrasts - unexplained) * *effects;
        return Vector(residuals.array() + known.mean());
    };
    Vector residuals = values;
    adjustment_.remove_from(residuals);
    if (!std::isnan(values.sum())) {
        values = adjusted(values, std::move(residuals), contrasts_, unexplained_, !deflation_);
        return;
    }
    const std::vector<int> rows = observed_rows(values);
    const Matrix unexplained = adjustment_.residuals_of(contrasts_.colwise() + 0 * values)(rows, Eigen::indexing::all);
    Matrix contrasts = contrasts_(rows, Eigen::indexing::all);
    contrasts.rowwise() -= contrasts.colwise().mean().eval();
    const bool are_spanned = !deflation_of(contrasts, unexplained);
    scatter(adjusted(gather(values, rows), gather(residuals, rows), contrasts, unexplained, are_spanned), rows, values);
}

LevelChange LevelTest::test(const Vector& adjusted) const {
    return condition_.is_trait() ? test_slope(adjusted) : test_groups(adjusted);
}

LevelChange LevelTest::test_groups(const Vector& adjusted) const {
    const Index count = condition_.count(), terms = count - 1;
    Matrix influences = Matrix::Zero(units_, count);
    Vector means(count);
    Eigen::ArrayXd sizes(count);
    for (Index group = 0; group < count; ++group) {
        const Vector of_units = unit_means(adjusted, groups_[group], design_.units, units_);
        const std::vector<int> present = observed_rows(of_units);
        means[group] = gather(of_units, present).mean();
        sizes[group] = static_cast<double>(present.size());
        const double weight = 1 / std::sqrt(sizes[group] * (sizes[group] - 1));
        for (const int unit : present) influences(unit, group) = weight * (of_units[unit] - means[group]);
    }
    LevelChange change{count == 2 ? means[1] - means[0] : means.maxCoeff() - means.minCoeff()};
    if (!deflation_ || sizes.minCoeff() < 2) return change;
    const Vector effects = *deflation_ * (means.tail(terms).array() - means[0]).matrix();
    const Matrix errors = influences.rightCols(terms).colwise() - influences.col(0);
    const std::optional<Matrix> solved = positive_definite_solve(errors.transpose() * errors, effects);
    if (!solved) return change;
    const double kept_freedom = 1 - adjustment_.terms() / (sizes.sum() - count);
    double ratio = effects.dot(solved->col(0)) * kept_freedom / terms, freedom = sizes.minCoeff() - terms;
    if (sizes.sum() > units_) {
        ratio *= freedom / (sizes.minCoeff() - 1);
    } else {
        // A group whose units all agree is known best, not infinitely well.
        const Eigen::ArrayXd variances = influences.colwise().squaredNorm();
        const Eigen::ArrayXd precisions = 1 / (variances + rounding_share * variances.sum());
        const double unevenness = ((1 - precisions / precisions.sum()).square() / (sizes - 1)).sum();
        ratio /= 1 + 2 * (count - 2) * unevenness / (count * count - 1);
        freedom = (count * count - 1) / (3 * unevenness);
    }
    if (freedom * kept_freedom >= 1) change.p_value = f_upper_tail(ratio, terms, freedom * kept_freedom);
    return change;
}

LevelChange LevelTest::test_slope(const Vector& adjusted) const {
    const std::vector<int> rows = observed_rows(adjusted);
    const int slots = std::ranges::max(slots_) + 1;
    const Vector means = unit_means(adjusted, rows, slots_, slots);
    const std::vector<int> present = observed_rows(means);
    Vector y = gather(means, present), x = gather(unit_means(contrasts_, rows, slots_, slots), present);
    y.array() -= y.mean();
    x.array() -= x.mean();
    const double squares = x.squaredNorm(), slope = x.dot(y) / squares;
    std::vector<int> unit_of_slot(slots);
    for (const int row : rows) unit_of_slot[slots_[row]] = design_.units[row];
    // A sandwich over units. A unit with much leverage draws the line to itself, which hides its own error.
    Eigen::ArrayXd influences = Eigen::ArrayXd::Zero(units_), leverages = influences;
    for (Index k = 0; k < x.size(); ++k) {
        influences[unit_of_slot[present[k]]] += x[k] * (y[k] - slope * x[k]) / squares;
        leverages[unit_of_slot[present[k]]] += x[k] * x[k] / squares;
    }
    LevelChange change{slope * trait_range_};
    const double kept_freedom = 1 - (adjustment_.terms() + 1.0) / (x.size() - 1);
    const double error = std::sqrt((influences.square() / (1 - leverages)).sum() / kept_freedom);
    const double freedom = (1 / leverages.square().sum() - 1) * kept_freedom;
    if (deflation_ && freedom >= 1 && error > 0)
        change.p_value = t_two_sided((*deflation_)(0) * slope / error, freedom);
    return change;
}

}  // namespace rewired
