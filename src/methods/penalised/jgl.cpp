#include "methods/method.hpp"
#include "methods/penalised/precision_model.hpp"

namespace rewired {
namespace {

const MethodOption<std::string> penalty_option{.name = "penalty",
                                               .placeholder = "WORD",
                                               .help = "How jgl joins the groups",
                                               .usual = "fused",
                                               .choices = {"fused", "group", "squared"}};

std::unique_ptr<PenalisedModel> jgl_model(const Problem& problem) {
    if (penalty_option(problem.options) == "group") return joint_model(problem, Joining::group, 0.5);
    if (penalty_option(problem.options) == "squared") return joint_model(problem, Joining::squared, 1);
    return joint_model(problem, Joining::fused, 0.5);
}

}  // namespace

Method jgl_method() {
    std::vector<OptionDescription> options = joint_options();
    options.push_back(penalty_option.listed());
    return {.name = "jgl",
            .description =
                "Both groups' networks were estimated together by the joint graphical lasso, and pairs were ranked "
                "by the difference of their partial correlations.",
            .citation =
                "Danaher P, Wang P, Witten DM (2014). The joint graphical lasso for inverse covariance estimation "
                "across multiple classes. Journal of the Royal Statistical Society B 76:373-397.",
            .measure = "partial correlation",
            .options = options,
            .memory = joint_memory,
            .estimator = Penalised{jgl_model},
            .suit_size = limit_joint_genes};
}

}  // namespace rewired
