#include "methods/method.hpp"
#include "methods/penalised/precision_model.hpp"

namespace rewired {

Method pnjgl_method() {
    return {
        .name = "pnjgl",
        .description =
            "Both groups' networks were estimated together by the perturbed-node joint graphical lasso, which "
            "confines changes to a few genes, and pairs were ranked by the difference of their partial "
            "correlations.",
        .citation = node_based_citation,
        .measure = "partial correlation",
        .options = joint_options(),
        .memory = joint_memory,
        .estimator = Penalised{[](const Problem& problem) { return joint_model(problem, Joining::perturbed_node, 2); }},
        .suit_size = limit_joint_genes};
}

}  // namespace rewired
