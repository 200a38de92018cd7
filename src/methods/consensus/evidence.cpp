#include "methods/consensus/evidence.hpp"

#include <numbers>
#include <tuple>

#include "methods/method.hpp"

namespace rewired::consensus {
namespace {

constexpr float relation_variance = typical_relation * typical_relation;

/// The log Bayes factor for an effect of typical size against none, from its estimate times its precision.
float log_bayes_factor(float weighted, float precision) {
    return (weighted * weighted / (precision + 1 / relation_variance) - std::log(1 + relation_variance * precision)) /
           2;
}

template <std::size_t Count>
float log_sum_exp(const std::array<float, Count>& logs) {
    const float most = std::ranges::max(logs);
    float sum = 0;
    for (const float value : logs) sum += value - most > -20 ? std::exp(value - most) : 0;
    return most + std::log(sum);
}

/// Each against a pair that is unrelated on both sides. Either side may be the one that lacks it.
struct LogBayesFactors {
    float same, absent, reversed, resized;
};

/// `a` and `b` are the transformed correlations.
LogBayesFactors log_bayes_factors(const Contrast& view, float a, float b) {
    const float u = view.apart.precision, v = view.rest.precision;
    const float same = log_bayes_factor(u * a + v * b, u + v);
    // The difference of two relations has twice the variance of one.
    const float precision = 2 / view.variance();
    return {same, log_sum_exp(std::array{log_bayes_factor(u * a, u), log_bayes_factor(v * b, v)}),
            log_bayes_factor(u * a - v * b, u + v),
            same + log_bayes_factor(precision * (a - b) / std::sqrt(2.0F), precision)};
}

/// For one relation that noise weakens on one side: by as much as fits best, from the usual to `noise_slack` of it.
float log_bayes_factor_with_noise(const Contrast& view, float a, float b) {
    float u = view.apart.precision, v = view.rest.precision, usual = view.attenuation;
    if (usual > 1) std::tie(a, b, u, v, usual) = std::tuple(b, a, v, u, 1 / usual);
    if (b == 0) return -INFINITY;
    const auto transformed = [&](float ratio) { return fisher_transform(ratio * std::tanh(b)) / b; };
    const float kept = std::min(std::max(a / b, transformed(std::pow(usual, noise_slack))), transformed(usual));
    return log_bayes_factor(kept * u * a + v * b, kept * kept * u + v);
}

}  // namespace

std::array<float, 3> kind_misfits(const Contrast& view) {
    const auto [same, absent, reversed, resized] =
        log_bayes_factors(view, fisher_transform(view.apart.correlation()), fisher_transform(view.rest.correlation()));
    return {-2 * (absent - std::numbers::ln2_v<float>), -2 * reversed, -2 * resized};
}

Evidence::Evidence(double tests, double related, double samples_a_group)
    : log_unrelated_(static_cast<float>(-std::log(related))),
      log_prior_(static_cast<float>(-std::log1p(tests * related / expected_changes))),
      relation_price_(2 * log_unrelated_ + static_cast<float>(std::log1p(relation_variance * samples_a_group))) {}

float Evidence::operator()(const Contrast& view, float sign, float replacement) const {
    float a = fisher_transform(view.apart.correlation()), b = fisher_transform(view.rest.correlation());
    if (!((a - b) * sign > 0)) a = b = 0;
    const auto [same, absent, reversed, resized] = log_bayes_factors(view, a, b);
    const float unchanged = view.attenuation == 1 ? same : std::max(same, log_bayes_factor_with_noise(view, a, b));
    return 2 * (log_prior_ + log_sum_exp(std::array{absent, reversed, resized}) -
                log_sum_exp(std::array{log_unrelated_ + replacement / 2, unchanged}));
}

float Evidence::score(float evidence) const {
    if (evidence < least()) return least_evidence / 2 / (1 + least() - evidence);
    // A gained edge has to be a change, which its z^2 shows, and a relation, which twice its z^2 shows.
    const float change = evidence - 2 * log_prior_;
    const float square = std::max(change, (change + relation_price_) / 2);
    return std::sqrt(square >= 1 ? square : 1 / (2 - square));
}

}  // namespace rewired::consensus
