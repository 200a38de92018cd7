#include "study/design/trait_trend.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace rewired {
namespace {

/// A side with n independent values has the root of n over this many knots: 3 for 25, and 5 for 100.
constexpr double knot_thrift = 2.3;
constexpr int most_knots = 10;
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
    const std::vector<double> distinct(values.begin(), values.end());
    const int wanted = std::clamp(static_cast<int>(std::ceil(std::sqrt(slots.size()) / knot_thrift)), 2, most_knots);
    if (distinct.size() <= wanted) return distinct;
    std::vector<double> knots(wanted);
    for (int k = 0; k < wanted; ++k) knots[k] = distinct[k * (distinct.size() - 1) / (wanted - 1)];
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
