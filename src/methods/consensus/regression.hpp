#pragma once

#include <span>
#include <vector>

#include "methods/consensus/attenuation.hpp"
#include "numeric/correlation/correlation_blocks.hpp"
#include "numeric/linalg/sweep.hpp"
#include "study/groups.hpp"

namespace rewired::consensus {

/// The correlations within each group. Keeps a reference to `groups`.
struct Network {
    /// Up to `genes_held`, all correlations are computed at once.
    explicit Network(const Groups& groups, Index genes_held = CorrelationBlocks::most_genes_held);

    [[nodiscard]] int count() const { return static_cast<int>(correlations.size()); }
    [[nodiscard]] float precision(int group, int held) const {
        return std::max(samples[group] - 3 - static_cast<float>(held), 1.0F) / inflation;
    }
    /// A gene's standard deviation on the scale that the groups share.
    [[nodiscard]] float spread(int group, int gene) const {
        const Eigen::VectorXf& spreads = groups.each[group].spread;
        return spreads.size() == 0 || !(spreads[gene] > 0) ? 1 : spreads[gene];
    }
    /// With no gene held fixed.
    [[nodiscard]] Contrast contrast(int first, int second, int apart) const;
    [[nodiscard]] float attenuation(int first, int second, int apart) const;

    const Groups& groups;
    std::vector<CorrelationBlocks> correlations;
    /// Counted as independent ones.
    std::vector<float> samples;
    /// How much more than by sampling the correlations of ordinary pairs differ between the groups.
    float inflation = 1;
    /// One for each group as set apart, or none where the labels are permuted.
    std::vector<Attenuation> attenuations;
};

enum class Scale : bool { standardised, common };

/// The regression of one gene on the same predictors in all groups, with coefficients of each group's own.
class Regression {
public:
    explicit Regression(const Network& network);

    /// Starts over with no predictor. The first gene is the target, and the others are named by their position. With
    /// `weights`, the weighted sum of the genes follows as one more.
    void start(std::span<const int> genes, std::span<const float> weights = {});

    /// Adds a predictor, or removes it if it is one.
    void toggle(int position);
    [[nodiscard]] bool holds(int position) const { return sweeps_.front().is_predictor(position); }
    [[nodiscard]] int predictors() const { return predictors_; }

    /// The likelihood ratio statistic, over all groups, for having this gene as a predictor.
    [[nodiscard]] float worth(int position) const;
    /// What a predictor has to be worth, so that fewer than one of all genes is chosen by chance.
    [[nodiscard]] float price() const { return price_; }
    /// Twice the log likelihood, less the price of the predictors.
    [[nodiscard]] float fit() const;

    /// Of the positions from 1 to `last` that are no predictor, the one of most worth, or 0.
    [[nodiscard]] int best(int last, int except = 0) const;
    /// Adds the best predictor while it is worth its price.
    void grow(int last, int except = 0);
    /// Removes the worst predictor while it is not.
    void prune(int except = 0);

    /// This gene, which is no predictor, and the target, given the predictors.
    [[nodiscard]] Contrast contrast(int position, int apart, Scale scale = Scale::standardised) const;
    [[nodiscard]] Moments moments(int position, int group, Scale scale) const;

private:
    const Network* network_;
    std::vector<int> genes_;
    std::vector<Sweep> sweeps_;
    int predictors_ = 0;
    int most_predictors_;
    float price_;
};

}  // namespace rewired::consensus
