#include "study/design/trait_trend.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace rewired {
namespace {

/// A side with n independent values has the root of n over this many knots, rounded up: 3 for 25, and 5 for 100.
constexpr double knot_thrift = 2;
/// From so many values on, a side may bend at least once.
constexpr int values_for_a_bend = 10;
constexpr int most_knots = 10;
/// Added to residuals' sizes, so that those near zero do not rule the logarithms. It damps each fit, hence the rounds.
constexpr double size_offset = 0.5;
constexpr int spread_rounds = 4;
constexpr double least_kept_variance = 1e-3;
constexpr int samples_in_a_band = 30;
constexpr int most_bands_of_a_side = 3;

/// The first and last are the ends of the side.
std::vector<double> knots_of(const Condition& condition, const std::vector<int>& rows, const std::vector<int>& units) {
    std::set<std::pair<double, int>> slots;
    std::set<double> values;
    for (const int row : rows) {
        slots.emplace(condition.trait[row], units[row]);
        values.insert(condition.trait[row]);
    }
    std::vector<double> distinct(values.begin(), values.end());
    const int wanted = std::clamp(static_cast<int>(std::ceil(std::sqrt(slots.size()) / knot_thrift)),
                                  slots.size() < values_for_a_bend ? 2 : 3, most_knots);
    if (distinct.size() <= wanted) return distinct;
    // Evenly spaced in the sum of rank and value, so that a long tail, where the weight is, gets its share.
    const auto place = [&](std::size_t k) {
        return (1.0 * k / (distinct.size() - 1) + (distinct[k] - distinct[0]) / (distinct.back() - distinct[0])) / 2;
    };
    std::vector<double> knots = {distinct.front()};
    for (std::size_t k = 1; knots.size() + 1 < wanted;) {
        const double target = 1.0 * knots.size() / (wanted - 1);
        while (place(k) < target) ++k;
        knots.push_back(std::lerp(distinct[k - 1], distinct[k], (target - place(k - 1)) / (place(k) - place(k - 1))));
    }
    knots.push_back(distinct.back());
    return knots;
}

}  // namespace

Matrix trend_terms(const Condition& condition, const std::vector<int>& units) {
    Matrix terms = Matrix::Zero(std::ssize(units), most_knots - 1);
    Index width = 0;
    for (const std::vector<int>& rows : condition.rows()) {
        const std::vector<double> knots = knots_of(condition, rows, units);
        const Index last = std::ssize(knots) - 1;
        if (last == 0) continue;
        width = std::max(width, last);
        const double range = knots[last] - knots[0];
        for (const int row : rows) {
            const auto beyond = [&](Index k) { return std::max(0.0, condition.trait[row] - knots[k]) / range; };
            const auto bend = [&](Index k) { return std::pow(beyond(k), 3) * range / (knots[last] - knots[k]); };
            terms(row, 0) = beyond(0);
            for (Index k = 1; k < last; ++k) terms(row, k) = bend(k - 1) - bend(last - 1);
        }
    }
    return terms.leftCols(width);
}

Matrix terms_by_side(const Matrix& terms, const Condition& condition) {
    Matrix apart = Matrix::Zero(terms.rows(), 2 * terms.cols());
    for (Index row = 0; row < terms.rows(); ++row)
        apart.row(row).segment(condition.groups[row] * terms.cols(), terms.cols()) = terms.row(row);
    return apart;
}

SpreadTrend::SpreadTrend(const Matrix& terms, const GroupRows& sides) {
    for (const std::vector<int>& rows : sides) {
        const Adjustment fit({}, terms, rows);
        sides_.push_back({rows, fit, (1 - fit.leverages().array()).max(least_kept_variance).rsqrt()});
    }
}

void SpreadTrend::flatten(Vector& residuals) const {
    for (const auto& [rows, fit, inflations] : sides_) {
        const Vector own = gather(residuals, rows);
        const auto mean_of = [known = observed_rows(own)](const Vector& values) {
            return gather(values, known).mean();
        };
        Eigen::ArrayXd sizes = own.array().abs() * inflations, trend = Eigen::ArrayXd::Zero(own.size());
        double belief = 0;
        for (int round = 0; round < spread_rounds && fit.terms() > 0 && mean_of(sizes) > 0; ++round) {
            Vector logs = (sizes / std::sqrt(mean_of(sizes.square())) + size_offset).log();
            logs.array() -= mean_of(logs);
            Vector unexplained = logs;
            fit.remove_from(unexplained);
            const Eigen::ArrayXd fitted = logs - unexplained;
            // A gene whose fit is no better than chance stays as it is, and a clear trend is removed in full.
            const double chance = fit.terms() * mean_of(unexplained.cwiseAbs2()) / fit.freedom();
            if (round == 0) belief = 1 - std::pow(chance / mean_of(fitted.square()), 3);
            if (!(belief > 0)) break;
            trend += belief * fitted;
            sizes *= (-fitted).exp();
        }
        scatter(own.array() * (-trend).exp(), rows, residuals);
    }
}

GroupRows trait_bands(const Condition& condition) {
    GroupRows bands;
    for (std::vector<int>& rows : condition.rows()) {
        std::ranges::stable_sort(rows, {}, [&](int row) { return condition.trait[row]; });
        const std::size_t size =
            rows.size() / std::clamp<int>(rows.size() / samples_in_a_band, 1, most_bands_of_a_side);
        bands.emplace_back();
        for (std::size_t k = 0; k < rows.size(); ++k) {
            const bool is_full = bands.back().size() >= size && rows.size() - k >= samples_in_a_band;
            if (is_full && condition.trait[rows[k]] > condition.trait[rows[k - 1]]) bands.emplace_back();
            bands.back().push_back(rows[k]);
        }
    }
    for (std::vector<int>& band : bands) std::ranges::sort(band);
    return bands;
}

}  // namespace rewired
