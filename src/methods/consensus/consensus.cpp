#include <algorithm>

#include "methods/consensus/scores.hpp"
#include "methods/method.hpp"
#include "methods/screen/joint_regression.hpp"

namespace rewired {
namespace {

/// With more genes the screened pairs alone fill a table.
constexpr int most_genes_with_tail = 2000;

Fit fit_consensus(const Problem& problem) {
    const GroupCorrelations correlations(problem.groups);
    const Neighbourhoods found = find_neighbourhoods(correlations, problem);
    const std::vector<CorrelatedPair> scored = consensus_pairs(correlations, found, problem.space);
    Fit fit;
    for (const Neighbourhood& around : found.of_gene) fit.neighbours.push_back(around.neighbours);
    fit.edges.reserve(scored.size());
    for (const auto& [first, second, in_cases, in_control, score] : scored) {
        // Without the ridge that the regressions add to the diagonal.
        fit.edges.push_back(
            correlations.edge(first, second, in_cases * (1 + usual_ridge), in_control * (1 + usual_ridge), score));
    }
    if (problem.groups.genes() > most_genes_with_tail) return fit;
    // The other pairs follow in the order of their change in correlation, with room for ties at the cut.
    const std::int64_t wanted = problem.options.top + std::ssize(scored) + 1000;
    const std::vector<CorrelatedPair> tail = most_changed_pairs(correlations, problem.space, wanted);
    const Index genes = problem.groups.genes();
    std::vector<bool> is_scored(genes * genes);
    for (const CorrelatedPair& pair : scored) is_scored[pair.first * genes + pair.second] = true;
    fit.edges.reserve(scored.size() + tail.size());
    for (const CorrelatedPair& pair : tail) {
        if (is_scored[pair.first * genes + pair.second]) continue;
        const double score = least_evidence / 2 * std::abs(FisherZ::gap(pair.in_cases, pair.in_control));
        fit.edges.push_back(correlations.edge(pair.first, pair.second, pair.in_cases, pair.in_control, score));
    }
    return fit;
}

std::vector<ScoredPair> consensus_scores(const Problem& problem) {
    const GroupCorrelations correlations(problem.groups);
    return scored_pairs(consensus_pairs(correlations, find_neighbourhoods(correlations, problem), problem.space));
}

double consensus_memory(const ProblemSize& size, const Options& options) {
    constexpr double bytes_per_candidate = 200;
    return 2 * CorrelationBlocks::memory(size.genes) +
           bytes_per_candidate * size.genes * std::min<double>(size.genes, candidates_option(options));
}

}  // namespace

Method consensus_method() {
    return {.name = "consensus",
            .description =
                "A pair of genes was scored by the evidence that both its correlation and its partial "
                "correlation given each gene's neighbours changed, less what a stronger change nearby "
                "explains.",
            .citation =
                "Fisher (1921) Metron 1:3-32, and the neighbourhood regressions of Kim et al. (2018) DiffGRN: "
                "differential gene regulatory network analysis",
            .measure = "correlation",
            .options = {candidates_option.listed()},
            .memory = consensus_memory,
            .estimator = Scored{.fit = fit_consensus, .scores = consensus_scores, .false_edge_factor = 1.75},
            .features = {Feature::cis_edges, Feature::detectable_change, Feature::forecast, Feature::intervals,
                         Feature::modules}};
}

}  // namespace rewired
