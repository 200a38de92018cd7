#include "analysis/gene_sheet.hpp"

#include <algorithm>
#include <numeric>

namespace rewired {
namespace {

/// At this p-value among all genes, a gene's modules show that it is the one of a pair that changed.
constexpr double blame_level = 0.01;
/// A gene with better evidence than this has no explanation, whatever its modules lack.
constexpr double least_explained_q_value = 0.5;

/// An edge counts for both its genes, unless the modules lay its change on one of them.
ScoreSummary summarise_own_edges(const std::vector<Edge>& edges, int genes, const GeneEvidence* modules) {
    std::vector<ScoredPair> pairs;
    pairs.reserve(edges.size());
    for (const Edge& edge : edges) {
        if (edge.account.cause != Cause::none) continue;
        ScoredPair& pair = pairs.emplace_back(edge.source, edge.target, static_cast<float>(edge.score));
        if (modules == nullptr || pair.source >= genes) continue;
        if (modules->by_chance[pair.source] < modules->by_chance[pair.target]) std::swap(pair.source, pair.target);
        // A source beyond the genes gets no score.
        if (modules->by_chance[pair.target] <= blame_level * genes) pair.source = genes;
    }
    return summarise_scores(pairs, genes);
}

}  // namespace

Sheet<GeneRow> gene_sheet(const MethodRun& run, const Cohort& cohort, const Fit& fit, const ModuleAnalysis* modules,
                          const RunRecord& record) {
    const int count = static_cast<int>(cohort.genes.size());
    const GeneEvidence* in_modules = modules != nullptr && modules->permutations > 0 ? &modules->genes.genes : nullptr;
    GeneEvidence evidence = run.null().gene_evidence(summarise_own_edges(fit.edges, count, in_modules));
    if (in_modules != nullptr) evidence = either_evidence(*in_modules, evidence);
    Numbers q_values(count, missing);
    if (record.global_p_value) {
        q_values = gene_q_values(evidence, *record.global_p_value);
    } else {
        evidence.p_values = q_values;
    }
    std::ranges::transform(evidence.scores, evidence.scores.begin(), as_printed);
    std::vector<std::size_t> order(count);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t gene) { return evidence.scores[gene]; });

    const Table levels = differential_expression(cohort);
    Sheet<GeneRow> sheet{.parts = {with_layers}, .extra = fit.gene_statistics.take(order)};
    if (!cohort.aliases.empty()) sheet.parts.insert(with_aliases);
    if (modules != nullptr) sheet.parts.insert(with_explanations);
    for (const std::size_t gene : order) {
        GeneRow& row =
            sheet.rows.emplace_back(GeneRow{.gene = cohort.genes[gene],
                                            .score = evidence.scores[gene],
                                            .p_value = as_printed(evidence.p_values[gene]),
                                            .q_value = as_printed(q_values[gene]),
                                            .expression_difference = levels.get<Numbers>("expression_difference")[gene],
                                            .expression_p_value = levels.get<Numbers>("expression_p_value")[gene],
                                            .expression_q_value = levels.get<Numbers>("expression_q_value")[gene],
                                            .layer = cohort.layers[gene],
                                            .alias = cohort.aliases.empty() ? "" : cohort.aliases[gene]});
        if (!(row.q_value > least_explained_q_value)) continue;
        if (in_modules != nullptr) row.explanation = explanation_of(modules->genes.accounts[gene], cohort.genes);
        if (!row.explanation.explains() && !fit.gene_accounts.empty())
            row.explanation = explanation_of(fit.gene_accounts[gene], cohort.genes);
    }
    return sheet;
}

}  // namespace rewired
