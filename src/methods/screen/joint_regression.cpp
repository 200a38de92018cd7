#include "methods/screen/joint_regression.hpp"

#include <algorithm>
#include <cmath>

namespace rewired {

void JointRegression::start(std::span<const int> genes) {
    const auto load = [&](const CorrelationBlocks& correlations, Sweep& sweep) {
        Eigen::MatrixXf& matrix = sweep.reset(std::ssize(genes));
        correlations.among(genes, matrix);
        // Also for a gene that is constant in this resample, which is then unrelated to all others.
        matrix.diagonal().head(std::ssize(genes)).setConstant(1 + usual_ridge);
    };
    load(correlations_.cases, cases_);
    load(correlations_.control, control_);
    predictors_ = 0;
}

void JointRegression::toggle(int position) {
    predictors_ += cases_.is_predictor(position) ? -1 : 1;
    cases_.toggle(position);
    control_.toggle(position);
}

float JointRegression::worth(int position) const {
    const auto in_group = [&](const Sweep& sweep, float samples) {
        // Close to -log(1 - share) wherever the choice is in doubt, and much quicker.
        const float share = sweep.squared_partial_correlation(position);
        return (samples - static_cast<float>(predictors_ + 2)) * share / (1 - share / 2);
    };
    return in_group(cases_, correlations_.case_samples) + in_group(control_, correlations_.control_samples);
}

std::vector<int> JointRegression::select_predictors(int last) {
    // An unrelated gene passes with probability exp(-threshold / 2), so fewer than one of all genes does.
    const float threshold = 2 * std::log(static_cast<float>(correlations_.cases.genes())) + 2;
    const Index smaller_group = std::lround(std::min(correlations_.case_samples, correlations_.control_samples));
    const Index most = std::clamp<Index>((smaller_group - 4) / 4, 1, 12);
    for (Index step = 0; step < 3 * most; ++step) {
        int weakest = 0;
        int strongest = 0;
        float least_worth = threshold;
        float most_worth = threshold;
        for (int position = 1; position <= last; ++position) {
            const float value = worth(position);
            if (cases_.is_predictor(position)) {
                if (value < least_worth) std::tie(weakest, least_worth) = std::pair(position, value);
            } else if (value > most_worth) {
                std::tie(strongest, most_worth) = std::pair(position, value);
            }
        }
        if (weakest == 0 && (strongest == 0 || predictors_ == most)) break;
        toggle(weakest != 0 ? weakest : strongest);
    }
    std::vector<int> chosen;
    for (int position = 1; position <= last; ++position) {
        if (cases_.is_predictor(position)) chosen.push_back(position);
    }
    std::ranges::stable_sort(chosen, std::greater(), [&](int position) { return worth(position); });
    return chosen;
}

Relation JointRegression::relation(int position) const {
    return {cases_.partial_correlation(position), control_.partial_correlation(position),
            predictors_ - (cases_.is_predictor(position) ? 1 : 0)};
}

}  // namespace rewired
