#include <algorithm>

#include "base/parallel.hpp"
#include "methods/method.hpp"
#include "methods/penalised/precision_model.hpp"
#include "numeric/glasso/graphical_lasso.hpp"

namespace rewired {
namespace {

class SeparateModel final : public PrecisionModel {
public:
    explicit SeparateModel(const Problem& problem) : PrecisionModel(problem) {}

    PenaltySolution solve(double penalty) override {
        const GraphicalLassoOptions options{.tolerance = limits_.tolerance, .iterations = limits_.iterations};
        parallel_for(2, [&](std::int64_t group) {
            GraphicalLassoFit& fit = fits_[group];
            const bool warm = fit.precision.size() > 0 && fit.ending == Ending::converged;
            fit = graphical_lasso(correlations_.front()[group], penalty, options, warm ? &fit : nullptr);
        });
        PenaltySolution result = solution(
            {std::max(fits_[0].residual, fits_[1].residual), std::max(fits_[0].iterations, fits_[1].iterations)});
        for (const GraphicalLassoFit& fit : fits_) {
            if (fit.ending != Ending::converged) result.ending = fit.ending;
        }
        return result;
    }

private:
    [[nodiscard]] std::vector<Precisions> precisions() const override {
        if (fits_[0].precision.size() == 0) return {};
        return {{fits_[0].precision, fits_[1].precision}};
    }

    std::array<GraphicalLassoFit, 2> fits_;
};

}  // namespace

Method glasso_method() {
    return {.name = "glasso",
            .description =
                "Each group's network was estimated alone by the graphical lasso, and pairs were ranked by the "
                "difference of their partial correlations.",
            .citation =
                "Friedman J, Hastie T, Tibshirani R (2008). Sparse inverse covariance estimation with the graphical "
                "lasso. Biostatistics 9:432-441.",
            .measure = "partial correlation",
            .options = precision_options(),
            .memory =
                [](const ProblemSize& size, const Options& options) {
                    return options.prior.empty() ? 16 * sizeof(double) * size.genes * size.genes
                                                 : joint_memory(size, options);
                },
            .estimator = Penalised{[](const Problem& problem) -> std::unique_ptr<PenalisedModel> {
                // The pairs that a prior leaves out tie the two networks together.
                if (problem.space.has_list()) return joint_model(problem, Joining::fused, 0);
                return std::make_unique<SeparateModel>(problem);
            }},
            .suit_size =
                [](Options& options, const ProblemSize& size) {
                    if (!options.prior.empty()) limit_joint_genes(options, size);
                }};
}

}  // namespace rewired
