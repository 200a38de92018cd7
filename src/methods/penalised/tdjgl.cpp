#include "methods/method.hpp"
#include "methods/penalised/precision_model.hpp"
#include "numeric/glasso/platform_lasso.hpp"

namespace rewired {
namespace {

class PlatformModel final : public PrecisionModel {
public:
    explicit PlatformModel(const Problem& problem)
        : PrecisionModel(problem), joining_(options_, 0.25), solver_(correlations_, prior()) {}

    /// Each penalty costs dozens of rounds of reweighting.
    [[nodiscard]] PathPlan plan() const override { return {.step = 0.75, .affordable_edges = 300}; }

    [[nodiscard]] double largest_penalty() const override {
        return PrecisionModel::largest_penalty() / PlatformLasso::first_weight;
    }

    PenaltySolution solve(double penalty) override {
        return solution(solver_.solve(penalty, joining_(penalty), limits_));
    }

    void describe(Fit& fit) override {
        PrecisionModel::describe(fit);
        joining_.explain(fit);
        if (correlations_.size() > 1) return;
        fit.notes.emplace_back("tdjgl had only one platform. To pool several, name an expression file for each.");
    }

private:
    [[nodiscard]] std::vector<Precisions> precisions() const override {
        std::vector<Precisions> all;
        for (const auto& platform : solver_.platforms())
            all.push_back({platform.precisions()[0], platform.precisions()[1]});
        return all;
    }

    JoiningRule joining_;
    PlatformLasso solver_;
};

}  // namespace

Method tdjgl_method() {
    return {.name = "tdjgl",
            .description =
                "Both groups' networks were estimated on all platforms together by the two-dimensional joint "
                "graphical lasso, and pairs were ranked by the difference of their mean partial correlations.",
            .citation =
                "Zhang XF, Ou-Yang L, Zhao XM, Yan H (2016). Differential network analysis from cross-platform gene "
                "expression data. Scientific Reports 6:34112.",
            .measure = "partial correlation",
            // Reweighting converges slowly, over many rounds.
            .options = joint_options({.tolerance = 1e-3, .iterations = 20'000}),
            .memory = [](const ProblemSize& size,
                         const Options& options) { return size.platforms * joint_memory(size, options); },
            .estimator = Penalised{[](const Problem& problem) -> std::unique_ptr<PenalisedModel> {
                return std::make_unique<PlatformModel>(problem);
            }},
            .features = {Feature::platforms},
            .suit_size = limit_joint_genes};
}

}  // namespace rewired
