#include <algorithm>

#include "methods/method.hpp"
#include "methods/penalised/direct_difference.hpp"

namespace rewired {
namespace {

double constrained_l1_memory(const ProblemSize& size, const Options& options) {
    // Clp holds the dense programme by rows and by columns, and the factors of its basis.
    const double pairs = std::min<double>(size.genes * (size.genes + 1) / 2, most_programme_pairs);
    return whole_matrices_memory(size, options) + 60 * pairs * pairs;
}

std::unique_ptr<PenalisedModel> constrained_l1_model(const Problem& problem) {
    // The cost of a path grows with the cube of its edges.
    const PathPlan plan{.step = 0.95, .affordable_edges = 450, .describes_last_solution = false};
    return direct_difference_model(problem, {.solver = difference_programme, .takes_factors = false, .plan = plan});
}

}  // namespace

Method constrained_l1_method() {
    return {.name = "constrained-l1",
            .description =
                "The difference of the two groups' precision matrices was estimated directly by constrained L1 "
                "minimisation, and each edge was ranked by the penalty at which it enters.",
            .citation =
                "Zhao SD, Cai TT, Li H (2014). Direct estimation of differential networks. Biometrika "
                "101(2):253-268.",
            .measure = "partial correlation",
            .options = direct_difference_options(),
            .memory = constrained_l1_memory,
            .estimator = Penalised{constrained_l1_model}};
}

}  // namespace rewired
