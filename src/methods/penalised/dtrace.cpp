#include "methods/method.hpp"
#include "methods/penalised/direct_difference.hpp"

namespace rewired {

Method dtrace_method() {
    return {.name = "dtrace",
            .description =
                "The difference of the two groups' precision matrices was estimated directly by the "
                "L1-penalised D-trace loss, and each edge was ranked by the penalty at which it enters.",
            .citation =
                "Yuan H, Xi R, Chen C, Deng M (2017). Differential network analysis via lasso penalized D-trace "
                "loss. Biometrika 104(4):755-770.",
            .measure = "partial correlation",
            .options = direct_difference_options(),
            .memory = direct_difference_memory,
            .estimator = Penalised{[](const Problem& problem) { return direct_difference_model(problem, {}); }}};
}

}  // namespace rewired
