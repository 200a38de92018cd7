#include "numeric/lasso/random_lasso.hpp"

#include <algorithm>
#include <cmath>

#include "base/progress.hpp"
#include "base/random.hpp"
#include "numeric/distributions.hpp"

namespace rewired {
namespace {

using Lanes = LassoBatch::Lanes;

/// Keeps every predictor drawable in step 2.
constexpr float least_importance = 1e-4F;

Lanes draw_luck(Random random, Index variables) {
    Lanes luck(LassoBatch::resamples, variables);
    for (float& value : luck.reshaped()) value = static_cast<float>(-1 / std::log(random.uniform()));
    return luck;
}

Lanes draw_weights(Random random, Index samples) {
    Lanes counts = Lanes::Zero(LassoBatch::resamples, samples);
    for (int resample = 0; resample < LassoBatch::resamples; ++resample) {
        for (Index k = 0; k < samples; ++k) ++counts(resample, random.below(samples));
    }
    return counts / static_cast<float>(samples);
}

}  // namespace

RandomLasso::RandomLasso(Index samples, Index most_predictors, const RandomLassoOptions& options)
    : options_(options), samples_(samples) {
    for (int first = 0; first < options.bootstraps; first += LassoBatch::resamples) {
        draws_.push_back({draw_weights({options.seed, "bootstrap", draws_.size()}, samples),
                          draw_luck({options.seed, "first draw", draws_.size()}, most_predictors + 1),
                          draw_luck({options.seed, "second draw", draws_.size()}, most_predictors + 1),
                          std::min(LassoBatch::resamples, options.bootstraps - first)});
    }
    for (Index predictors = 0; predictors <= most_predictors; ++predictors) {
        const auto effective = static_cast<double>(samples - predictors + 1);
        critical_squares_.push_back(effective > 2 ? std::pow(critical_correlation(options.test_level, effective), 2)
                                                  : 2);
    }
}

float RandomLasso::penalty(int draw) const {
    return static_cast<float>(0.5 * std::sqrt(2 * std::log(std::max(draw, 2)) / static_cast<double>(samples_)));
}

RandomLassoFit RandomLasso::fit(const Samples& columns, Workspace& workspace) const {
    const Index variables = columns.cols();
    const int draw = static_cast<int>(std::min<Index>(options_.draw, variables - 1));
    const auto bootstraps = static_cast<float>(options_.bootstraps);
    workspace.resize(draws_.size());

    Eigen::ArrayXf importance = Eigen::ArrayXf::Zero(variables);
    for (std::size_t b = 0; b < draws_.size(); ++b) {
        check_cancelled();
        workspace[b].load(columns, draws_[b].weights);
        const Lanes coefficients = workspace[b].solve(draws_[b].first_luck, draw, penalty(draw));
        importance += coefficients.topRows(draws_[b].used).colwise().sum().transpose().array();
    }
    importance = (importance / bootstraps).abs().max(least_importance);

    Eigen::ArrayXf sums = Eigen::ArrayXf::Zero(variables);
    Eigen::ArrayXf squares = sums;
    for (std::size_t b = 0; b < draws_.size(); ++b) {
        const Lanes priorities = draws_[b].second_luck.leftCols(variables) * importance.matrix().asDiagonal();
        Lanes coefficients = workspace[b].solve(priorities, draw, penalty(draw));
        refit(workspace[b], coefficients);
        coefficients.bottomRows(LassoBatch::resamples - draws_[b].used).setZero();
        sums += coefficients.colwise().sum().transpose().array();
        squares += coefficients.colwise().squaredNorm().transpose().array();
    }
    const Eigen::ArrayXf variances = ((squares - sums.square() / bootstraps) / (bootstraps - 1)).max(0);
    return {(sums / bootstraps).tail(variables - 1), variances.tail(variables - 1)};
}

}  // namespace rewired
