// A whole method with an option of its own. docs/architecture.md says how to add it.
#include <cmath>

#include "methods/method.hpp"

namespace rewired {
namespace {

const MethodOption<double> power_option{"power", "X", "The power to which correlations are raised", 1, 1, 12};

Fit fit_soft_threshold(const Problem& problem) {
    const double power = power_option(problem.options);
    const auto adjacency = [&](const Samples& values, int first, int second) {
        const double correlation = values.col(first).dot(values.col(second)) / static_cast<double>(values.rows());
        return std::copysign(std::pow(std::abs(correlation), power), correlation);
    };
    Fit fit;
    for (int first = 0; first < problem.groups.genes(); ++first) {
        for (int second = 0; second < first; ++second) {
            const double cases = adjacency(problem.groups.cases(), first, second);
            const double control = adjacency(problem.groups.control(), first, second);
            fit.edges.push_back({first, second, cases, control, cases - control, std::abs(cases - control)});
        }
    }
    return fit;
}

std::vector<ScoredPair> soft_threshold_scores(const Problem& problem) {
    std::vector<ScoredPair> pairs;
    for (const Edge& edge : fit_soft_threshold(problem).edges)
        pairs.push_back({edge.source, edge.target, static_cast<float>(edge.score)});
    return pairs;
}

}  // namespace

Method soft_threshold_method() {
    return {.name = "soft-threshold",
            .description = "Pairs were scored by the difference of a power of their correlations.",
            .citation = "Zhang B, Horvath S (2005). Statistical Applications in Genetics and Molecular Biology 4:17.",
            .measure = "power of the correlation",
            .options = {power_option.listed()},
            .memory = [](const ProblemSize& size, const Options&) { return sizeof(Edge) * size.genes * size.genes; },
            .estimator = Scored{fit_soft_threshold, soft_threshold_scores}};
}

}  // namespace rewired
