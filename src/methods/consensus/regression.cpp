#include "methods/consensus/regression.hpp"

namespace rewired::consensus {

Network::Network(const Groups& of, Index genes_held) : groups(of) {
    correlations.reserve(groups.each.size());
    for (const Group& group : groups.each) {
        correlations.emplace_back(group.values, genes_held);
        samples.push_back(static_cast<float>(group.effective()));
    }
}

Contrast Network::contrast(int first, int second, int apart) const {
    Contrast view = contrast_of(count(), apart, [&](int group) {
        return Moments{1, 1, correlations[group].between(first, second), precision(group, 0)};
    });
    view.attenuation = attenuation(first, second, apart);
    return view;
}

float Network::attenuation(int first, int second, int apart) const {
    if (attenuations.empty()) return 1;
    return attenuations[apart](contrast_of(count(), apart, [&](int group) {
        const auto variance = [&](int gene) { return spread(group, gene) * spread(group, gene); };
        return Moments{.first = variance(first), .second = variance(second), .precision = precision(group, 0)};
    }));
}

Regression::Regression(const Network& network)
    : network_(&network),
      sweeps_(network.count()),
      most_predictors_(std::clamp(static_cast<int>(std::ranges::min(network.samples)) / 4, 1, most_predictors)),
      // Each further group adds a coefficient, and so what a gene is worth by chance.
      price_(2 * std::log(static_cast<float>(network.groups.genes())) +
             small_price * static_cast<float>(network.count()) / 2) {}

void Regression::start(std::span<const int> genes, std::span<const float> weights) {
    genes_.assign(genes.begin(), genes.end());
    predictors_ = 0;
    const Index size = std::ssize(genes);
    for (int group = 0; group < network_->count(); ++group) {
        Eigen::MatrixXf& matrix = sweeps_[group].reset(size + (weights.empty() ? 0 : 1));
        network_->correlations[group].among(genes, matrix);
        // Also for a gene that is constant in this resample, which is then unrelated to all others.
        matrix.diagonal().head(size).setConstant(1 + usual_ridge);
        if (weights.empty()) continue;
        const auto sum = Eigen::VectorXf::Map(weights.data(), size);
        const Eigen::VectorXf with_sum = matrix.topLeftCorner(size, size).lazyProduct(sum);
        matrix.col(size).head(size) = with_sum;
        matrix.row(size).head(size) = with_sum;
        matrix(size, size) = with_sum.dot(sum);
    }
}

void Regression::toggle(int position) {
    predictors_ += holds(position) ? -1 : 1;
    for (Sweep& sweep : sweeps_) sweep.toggle(position);
}

float Regression::worth(int position) const {
    const int others = predictors_ - (holds(position) ? 1 : 0);
    float sum = 0;
    for (int group = 0; group < network_->count(); ++group) {
        const float left = std::max(1 - sweeps_[group].squared_partial_correlation(position), usual_ridge);
        sum -= network_->precision(group, others) * std::log(left);
    }
    return sum;
}

float Regression::fit() const {
    float sum = 0;
    for (int group = 0; group < network_->count(); ++group)
        sum -= network_->precision(group, 0) * std::log(std::max(sweeps_[group].residual_variance(), usual_ridge));
    return sum - price_ * static_cast<float>(predictors_);
}

int Regression::best(int last, int except) const {
    int chosen = 0;
    float most = 0;
    for (int position = 1; position <= last; ++position) {
        if (position == except || holds(position)) continue;
        if (const float value = worth(position); value > most) std::tie(chosen, most) = std::pair(position, value);
    }
    return chosen;
}

void Regression::grow(int last, int except) {
    while (predictors_ < most_predictors_) {
        const int position = best(last, except);
        if (position == 0 || worth(position) <= price_) return;
        toggle(position);
    }
}

void Regression::prune(int except) {
    while (true) {
        int worst = 0;
        float least = price_;
        for (int position = 1; position < std::ssize(genes_); ++position) {
            if (position == except || !holds(position)) continue;
            if (const float value = worth(position); value < least) std::tie(worst, least) = std::pair(position, value);
        }
        if (worst == 0) return;
        toggle(worst);
    }
}

Moments Regression::moments(int position, int group, Scale scale) const {
    const Sweep& sweep = sweeps_[group];
    const auto variance = [&](int of) {
        const float spread = scale == Scale::common ? network_->spread(group, genes_[of]) : 1;
        return std::max(sweep.residual_variance(of), usual_ridge) * spread * spread;
    };
    const float first = variance(position), second = variance(0);
    return Moments{first, second, sweep.partial_correlation(position) * std::sqrt(first * second),
                   network_->precision(group, predictors_)};
}

Contrast Regression::contrast(int position, int apart, Scale scale) const {
    const auto on = [&](Scale wanted) {
        return contrast_of(network_->count(), apart, [&](int group) { return moments(position, group, wanted); });
    };
    Contrast view = on(scale);
    if (!network_->attenuations.empty()) view.attenuation = network_->attenuations[apart](on(Scale::common));
    return view;
}

}  // namespace rewired::consensus
