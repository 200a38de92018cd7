#include "numeric/distributions.hpp"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/erf.hpp>
#include <boost/math/special_functions/gamma.hpp>
#include <cmath>
#include <numbers>

namespace rewired {
namespace {

using InDouble = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
using StudentT = boost::math::students_t_distribution<double, InDouble>;

}  // namespace

double normal_quantile(double probability) {
    return -std::numbers::sqrt2 * boost::math::erfc_inv(2 * probability, InDouble());
}

double normal_upper_tail(double z) {
    return 0.5 * std::erfc(z / std::numbers::sqrt2);
}

double t_two_sided(double t, double degrees_of_freedom) {
    if (std::isnan(t) || !(degrees_of_freedom > 0)) return std::nan("");
    return std::isinf(t) ? 0 : 2 * cdf(StudentT(degrees_of_freedom), -std::abs(t));
}

double f_upper_tail(double ratio, double numerator_freedom, double denominator_freedom) {
    if (!(ratio >= 0 && denominator_freedom > 0)) return std::nan("");
    const double unexplained = denominator_freedom / (denominator_freedom + numerator_freedom * ratio);
    return boost::math::ibeta(denominator_freedom / 2, numerator_freedom / 2, unexplained, InDouble());
}

double t_critical(double level, double degrees_of_freedom) {
    return -quantile(StudentT(degrees_of_freedom), level / 2);
}

double critical_correlation(double level, double samples) {
    const double t = t_critical(level, samples - 2);
    return t / std::sqrt(t * t + samples - 2);
}

double binomial_upper_tail(std::int64_t successes, std::int64_t trials, double probability) {
    if (successes <= 0) return 1;
    if (successes > trials) return 0;
    return boost::math::ibeta(static_cast<double>(successes), static_cast<double>(trials - successes + 1), probability,
                              InDouble());
}

double hypergeometric_upper_tail(std::int64_t hits, std::int64_t marked, std::int64_t drawn, std::int64_t total) {
    if (hits <= std::max<std::int64_t>(0, marked + drawn - total)) return 1;
    if (hits > std::min(marked, drawn)) return 0;
    // Boost's own factorises into primes, and takes a millisecond. This sums outwards from the largest term.
    const auto log_choose = [](std::int64_t n, std::int64_t k) {
        return -boost::math::lgamma(k + 1.0, InDouble()) - boost::math::lgamma(n - k + 1.0, InDouble()) +
               boost::math::lgamma(n + 1.0, InDouble());
    };
    const auto rise_from = [&](std::int64_t k) {
        return static_cast<double>((marked - k) * (drawn - k)) /
               static_cast<double>((k + 1) * (total - marked - drawn + k + 1));
    };
    const std::int64_t top = std::max(hits, (marked + 1) * (drawn + 1) / (total + 2));
    double sum = 1, term = 1;
    for (std::int64_t k = top; term > 1e-17; ++k) sum += term *= rise_from(k);
    term = 1;
    for (std::int64_t k = top - 1; k >= hits && term > 1e-17; --k) sum += term /= rise_from(k);
    const double log_top = log_choose(marked, top) + log_choose(total - marked, drawn - top) - log_choose(total, drawn);
    return std::min(1.0, sum * std::exp(log_top));
}

std::vector<double> benjamini_hochberg(const std::vector<double>& p_values) {
    std::vector<std::size_t> order;
    for (std::size_t k = 0; k < p_values.size(); ++k) {
        if (!std::isnan(p_values[k])) order.push_back(k);
    }
    std::ranges::sort(order, {}, [&](std::size_t k) { return p_values[k]; });
    std::vector<double> q_values = p_values;
    double least = 1;
    for (std::size_t rank = order.size(); rank > 0; --rank) {
        const std::size_t k = order[rank - 1];
        least = std::min(least, p_values[k] * static_cast<double>(order.size()) / static_cast<double>(rank));
        q_values[k] = least;
    }
    return q_values;
}

}  // namespace rewired
