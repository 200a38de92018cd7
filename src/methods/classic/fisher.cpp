#include "methods/method.hpp"
#include "methods/screen/correlation_change.hpp"

namespace rewired {
namespace {

/// As many as can be selected, and few enough that the scan skips nearly all of a transcriptome's pairs.
constexpr std::int64_t fisher_pairs_kept = 500'000;

std::int64_t fisher_pairs_wanted(const Options& options) {
    // A mere ranking needs only the rows of its table, with room for ties at the cut.
    const std::int64_t rows = std::max(options.top, Options().top) + 1000;
    return options.permutations == 0 ? rows : std::max(rows, fisher_pairs_kept);
}

Fit fit_fisher(const Problem& problem) {
    const GroupCorrelations correlations(problem.groups);
    Fit fit;
    for (const CorrelatedPair& pair :
         most_changed_pairs(correlations, problem.space, fisher_pairs_wanted(problem.options))) {
        fit.edges.push_back(correlations.edge(pair.first, pair.second, pair.in_cases, pair.in_control, pair.score));
    }
    fit.pairs_cut = std::ssize(fit.edges) == fisher_pairs_wanted(problem.options);
    return fit;
}

std::vector<ScoredPair> fisher_scores(const Problem& problem) {
    return scored_pairs(
        most_changed_pairs(GroupCorrelations(problem.groups), problem.space, fisher_pairs_wanted(problem.options)));
}

double fisher_memory(const ProblemSize& size, const Options& options) {
    const double pairs = std::min<double>(size.genes * size.genes / 2, fisher_pairs_wanted(options));
    return 2 * CorrelationBlocks::memory(size.genes) + pairs * (4 * sizeof(CorrelatedPair) + 2 * sizeof(Edge));
}

}  // namespace

Method fisher_method() {
    return {.name = "fisher",
            .description =
                "Each pair of genes was scored by Fisher's z for the change in its correlation, which "
                "counts indirect changes too.",
            .citation = "Fisher RA (1921) Metron 1:3-32",
            .measure = "correlation",
            .memory = fisher_memory,
            .estimator = Scored{fit_fisher, fisher_scores},
            .features = {Feature::cis_edges, Feature::detectable_change, Feature::forecast, Feature::intervals,
                         Feature::trait, Feature::sums}};
}

}  // namespace rewired
