#include "methods/method.hpp"
#include "methods/penalised/precision_model.hpp"

namespace rewired {

Method cnjgl_method() {
    return {.name = "cnjgl",
            .description =
                "Both groups' networks were estimated together by the co-hub node joint graphical lasso, which "
                "favours shared hubs, and pairs were ranked by the difference of their partial correlations.",
            .citation = node_based_citation,
            .measure = "partial correlation",
            .options = joint_options(),
            .memory = joint_memory,
            .estimator = Penalised{[](const Problem& problem) { return joint_model(problem, Joining::co_hub, 2); }},
            .suit_size = limit_joint_genes};
}

}  // namespace rewired
