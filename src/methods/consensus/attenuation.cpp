#include "methods/consensus/attenuation.hpp"

#include "numeric/median.hpp"

namespace rewired::consensus {
namespace {

/// The log ratio of the correlations, if noise alone made the two genes' variances differ.
double owed_to_variances(const Contrast& view) {
    return std::log(view.rest.first / view.apart.first * view.rest.second / view.apart.second) / 2;
}

double pooled_correlation(const Contrast& view) {
    return std::lerp(view.rest.correlation(), view.apart.correlation(), 1 / (view.rest.precision * view.variance()));
}

}  // namespace

Attenuation::Attenuation(std::vector<Contrast> pairs, float price) {
    std::erase_if(pairs, [&](const Contrast& view) {
        return std::pow(pooled_correlation(view), 2) * (view.apart.precision + view.rest.precision) < price;
    });
    double products = 0, squares = 0, net_stronger = 0;
    for (const Contrast& view : pairs) {
        const double change = view.apart.correlation() - view.rest.correlation();
        const double expected = 2 * pooled_correlation(view) * std::tanh(owed_to_variances(view) / 2);
        products += expected * change;
        squares += expected * expected;
        net_stronger += std::copysign(1, change * pooled_correlation(view));
    }
    // Real changes must not explain themselves, so as many pairs as one hub may have count as not weakened.
    const auto seen = static_cast<double>(pairs.size()), counted = seen + most_predictors * few_genes;
    if (products > 0) slope_ = std::min(1.0, products / squares) * seen / counted;

    // Between platforms the variances tell nothing, but then nearly all relations are weaker on the same side.
    if (2 * std::abs(net_stronger) <= counted) return;
    std::vector<double> left;
    for (const Contrast& view : pairs) {
        const double ratio = view.apart.correlation() / view.rest.correlation();
        if (ratio > 0 && view.weaker_relation() > 1) {
            left.push_back(std::log(ratio) - slope_ * owed_to_variances(view));
        } else {
            // A relation that one side lacks is no sign of noise. It also votes for another that chance hides.
            left.insert(left.end(), 2, 0);
        }
    }
    level_ = median_of(left);
}

float Attenuation::operator()(const Contrast& view) const {
    return static_cast<float>(std::exp(level_ + slope_ * owed_to_variances(view)));
}

}  // namespace rewired::consensus
