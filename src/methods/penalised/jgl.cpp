#include "methods/catalog.hpp"
#include "methods/penalised/precision_model.hpp"

namespace rewired {
namespace {

std::unique_ptr<PenalisedModel> jgl_model(const Problem& problem) {
    if (problem.options.penalty == "group") return joint_model(problem, Joining::group, 0.5);
    if (problem.options.penalty == "squared") return joint_model(problem, Joining::squared, 1);
    return joint_model(problem, Joining::fused, 0.5);
}

}  // namespace

Method jgl_method() {
    return {.name = "jgl",
            .description =
                "Both groups' networks were estimated together by the joint graphical lasso, and pairs were ranked "
                "by the difference of their partial correlations.",
            .citation =
                "Danaher P, Wang P, Witten DM (2014). The joint graphical lasso for inverse covariance estimation "
                "across multiple classes. Journal of the Royal Statistical Society B 76:373-397.",
            .measure = "partial correlation",
            .memory = joint_memory,
            .resolve = resolve_precision_options,
            .model = jgl_model};
}

}  // namespace rewired
