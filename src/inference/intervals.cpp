#include "inference/intervals.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "base/parallel.hpp"
#include "numeric/distributions.hpp"
#include "numeric/fisher_z.hpp"

namespace rewired {
namespace {

constexpr double tail = 0.025;
constexpr double usual_width = 1.959964;

/// The variances and the covariance of the two groups' transformed correlations.
struct Uncertainty {
    double in_cases = 0;
    double in_control = 0;
    double shared = 0;
};

/// Sums each sample's influence on a correlation over its donor or pair, which are what is independent.
class Sandwich {
public:
    Sandwich(const Cohort& cohort, const Groups& observed)
        : observed_(observed),
          rows_(cohort.condition.rows()),
          units_(independent_units(cohort)),
          covariates_(cohort.design.terms()) {
        for (const int group : {0, 1}) {
            std::set<int> units;
            for (const int row : rows_[group]) units.insert(units_[row]);
            const double count = std::max<double>(2, units.size());
            few_units_[group] = count / (count - 1) * std::pow(t_critical(2 * tail, count - 1) / usual_width, 2);
        }
    }

    [[nodiscard]] Uncertainty of(const Edge& edge) const {
        const bool has_columns = edge.source < observed_.genes();
        const Vector control = has_columns ? influences(0, edge) : Vector::Zero(1);
        const Vector cases = has_columns ? influences(1, edge) : Vector::Zero(1);
        return {std::max(few_units_[1] * cases.squaredNorm(), normal_variance(1)),
                std::max(few_units_[0] * control.squaredNorm(), normal_variance(0)), cases.dot(control)};
    }

private:
    [[nodiscard]] double normal_variance(int group) const {
        return 1 / std::max(1.0, static_cast<double>(rows_[group].size()) - 3 - covariates_);
    }

    [[nodiscard]] Vector influences(int group, const Edge& edge) const {
        const Samples& values = group == 1 ? observed_.cases() : observed_.control();
        const double r = bounded_correlation(group == 1 ? edge.case_value : edge.control_value);
        Vector sums = Vector::Zero(std::ssize(units_));
        for (Index k = 0; k < values.rows(); ++k) {
            const double x = values(k, edge.source);
            const double y = values(k, edge.target);
            sums[units_[rows_[group][k]]] += x * y - r * (x * x + y * y) / 2;
        }
        return sums / ((1 - r * r) * static_cast<double>(values.rows()));
    }

    const Groups& observed_;
    GroupRows rows_;
    std::vector<int> units_;
    double covariates_;
    std::array<double, 2> few_units_{};
};

/// Selection acts on the change, and the mean of the groups is independent of it. So each quantity moves to the ends
/// of the change's interval, widened by what the mean's own interval adds.
EdgeIntervals intervals_of(const Edge& edge, const Uncertainty& variances, double threshold) {
    const double a = fisher_transform(edge.case_value);
    const double b = fisher_transform(edge.control_value);
    const double variance = std::max(variances.in_cases + variances.in_control - 2 * variances.shared, 1e-12);
    const double error = std::sqrt(variance);
    const double z = (a - b) / error;
    const Interval change = interval_after_selection(z, std::abs(z) * std::min(1.0, threshold / edge.score));
    const double case_share = (variances.in_cases - variances.shared) / variance;
    const double mean_width =
        usual_width * std::sqrt(std::max(0.0, variances.in_cases - case_share * case_share * variance));

    const auto around = [&](auto quantity) {
        const auto at = [&](double z_move, double mean_move) {
            return quantity(a + case_share * z_move * error + mean_move,
                            b + (case_share - 1) * z_move * error + mean_move);
        };
        const auto [down, up] = std::minmax({at(change.low - z, 0), at(change.high - z, 0), at(0, 0)});
        const auto [below, above] = std::minmax({at(0, -mean_width), at(0, mean_width), at(0, 0)});
        return Interval{at(0, 0) - std::hypot(at(0, 0) - down, at(0, 0) - below),
                        at(0, 0) + std::hypot(up - at(0, 0), above - at(0, 0))};
    };
    const Interval cases = around([](double x, double) { return x; });
    const Interval control = around([](double, double y) { return y; });
    return {Interval{std::tanh(cases.low), std::tanh(cases.high)},
            Interval{std::tanh(control.low), std::tanh(control.high)},
            around([](double x, double y) { return std::tanh(x) - std::tanh(y); })};
}

}  // namespace

Interval interval_after_selection(double z, double cut) {
    if (z < 0) {
        const Interval mirrored = interval_after_selection(-z, cut);
        return {-mirrored.high, -mirrored.low};
    }
    cut = std::min(cut, 30.0);
    const auto mean_with_upper_tail = [&](double wanted) {
        double low = -usual_width - 1;
        double high = z + usual_width + 1;
        for (int step = 0; step < 30; ++step) {
            const double mean = (low + high) / 2;
            const double reported = normal_upper_tail(cut - mean) + normal_upper_tail(cut + mean);
            (normal_upper_tail(z - mean) < wanted * reported ? low : high) = mean;
        }
        return low;
    };
    // Just past the cut the exact interval shrinks onto zero, but a score's cut is only roughly a cut in z.
    return {mean_with_upper_tail(tail), std::max(mean_with_upper_tail(1 - tail), z + usual_width / 2)};
}

std::vector<EdgeIntervals> correlation_intervals(const std::vector<Edge>& edges, const Cohort& cohort,
                                                 const Groups& observed, double threshold) {
    const Sandwich sandwich(cohort, observed);
    std::vector<EdgeIntervals> intervals(edges.size());
    parallel_blocks(std::ssize(edges), 64, [&](Index begin, Index end) {
        for (Index k = begin; k < end; ++k) {
            if (edges[k].score > 0) intervals[k] = intervals_of(edges[k], sandwich.of(edges[k]), threshold);
        }
    });
    return intervals;
}

}  // namespace rewired
