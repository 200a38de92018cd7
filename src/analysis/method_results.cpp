#include "analysis/method_results.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "analysis/ranking.hpp"
#include "analysis/sample_tables.hpp"
#include "analysis/selection.hpp"
#include "base/progress.hpp"
#include "base/text.hpp"
#include "methods/screen/correlation_change.hpp"
#include "numeric/distributions.hpp"
#include "rewired/run.hpp"

namespace rewired {
namespace {

SelectionRule selection_rule(const MethodRun& run) {
    if (run.method().model == nullptr)
        return run.null().permutations() > 0 ? SelectionRule::fdr : SelectionRule::nothing;
    return run.options().lambda || run.options().edges ? SelectionRule::fixed_penalty : SelectionRule::stability;
}

std::optional<double> detectable_change(const MethodRun& run, const Groups& groups) {
    if (!run.method().z_scores) return std::nullopt;
    if (!run.can_select_a_lone_edge()) return 1;
    const double threshold = run.null().lone_edge_threshold(run.options().fdr);
    const double seen = std::tanh((threshold + normal_quantile(0.8)) * CorrelationTest(groups).z.standard_error());
    // The normal scores of n samples lose about 1/n of a correlation.
    const auto samples = static_cast<double>(std::min(groups.cases().rows(), groups.control().rows()));
    return std::min(1.0, run.options().transform == "normal" ? seen / (1 - 1 / samples) : seen);
}

RunRecord record_of(const MethodRun& run, const Cohort& cohort, const Groups& observed, const Fit& fit) {
    const Method& method = run.method();
    RunRecord record{.version = std::string(version()),
                     .options = run.options(),
                     .method_description = std::string(method.description),
                     .method_citation = std::string(method.citation),
                     .measure = std::string(method.measure),
                     .preparation = cohort.preparation,
                     .case_samples = observed.cases().rows(),
                     .control_samples = observed.control().rows(),
                     .genes_set_aside = cohort.genes_set_aside,
                     .samples_set_aside = cohort.samples_set_aside,
                     .selection = selection_rule(run),
                     .penalty = fit.penalty,
                     .converged = fit.converged};
    if (record.selection == SelectionRule::fdr) record.preparation += " " + cohort.permuting;
    for (const Texts* notes : {&cohort.notes, &run.notes(), &fit.notes}) {
        record.notes.insert(record.notes.end(), notes->begin(), notes->end());
    }
    return record;
}

template <typename Values>
Numbers printed_numbers(const Values& values) {
    Numbers numbers(values.size());
    std::ranges::transform(values, numbers.begin(), as_printed);
    return numbers;
}

Table gene_table(const MethodRun& run, const Cohort& cohort, const ScoreSummary& scores, const RunRecord& record,
                 const Table& method_statistics) {
    const std::size_t count = cohort.genes.size();
    const Numbers gene_scores = printed_numbers(scores.gene_scores);
    Table genes{{{"gene", cohort.genes},
                 {"degree", Integers(count)},
                 {"gained", Integers(count)},
                 {"lost", Integers(count)},
                 {"score", gene_scores},
                 {"p_value", Numbers(count, missing)},
                 {"q_value", Numbers(count, missing)}}};
    if (record.global_p_value) {
        genes.set({"p_value", printed_numbers(run.null().gene_p_values(scores))});
        genes.set({"q_value", printed_numbers(run.null().gene_q_values(scores, *record.global_p_value))});
    }
    for (Column& column : differential_expression(cohort).columns) genes.set(std::move(column));
    genes.set({"layer", cohort.layers});
    if (!cohort.aliases.empty()) genes.set({"alias", cohort.aliases});
    for (const Column& column : method_statistics.columns) genes.set(column);
    std::vector<std::size_t> order(count);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t gene) { return gene_scores[gene]; });
    return genes.take(order);
}

Table gene_null_table(const PermutationNull& null, const Texts& genes) {
    Table table{{{"gene", genes}}};
    for (const auto& scores : null.gene_scores()) {
        table.columns.push_back({"permutation_" + std::to_string(table.columns.size()), printed_numbers(scores)});
    }
    return table;
}

void name_genes(Table& table, const Texts& names) {
    for (Column& column : table.columns) {
        const auto* genes = std::get_if<Integers>(&column.values);
        if (genes == nullptr || (column.name != "source" && column.name != "target" && column.name != "gene")) continue;
        Texts named;
        for (const std::int64_t gene : *genes) named.push_back(names[gene]);
        column.values = std::move(named);
    }
}

ScoreSummary summarise_edges(const std::vector<Edge>& edges, int genes) {
    std::vector<ScoredPair> pairs;
    pairs.reserve(edges.size());
    for (const Edge& edge : edges) {
        pairs.push_back({edge.source, edge.target, static_cast<float>(edge.score)});
    }
    return summarise_scores(pairs, genes);
}

}  // namespace

Results method_results(const MethodRun& run, const Cohort& cohort, const Groups& observed) {
    show_progress("Fitting", 0);
    Fit fit = run.fit(observed);
    std::ranges::for_each(fit.notes, announce);
    Results results{record_of(run, cohort, observed, fit), std::move(fit.tables)};
    RunRecord& record = results.record;
    for (auto& [name, table] : results.tables) name_genes(table, cohort.genes);

    const ScoreSummary scores = summarise_edges(fit.edges, observed.genes());
    if (record.selection == SelectionRule::fdr) {
        record.global_p_value = run.null().global_p_value(scores);
        record.detectable_change = detectable_change(run, observed);
        results.tables["data/gene_null"] = gene_null_table(run.null(), cohort.genes);
    }
    Texts names = cohort.genes;
    for (const CisEffect& effect : observed.cis_effects) names.push_back(effect.source);
    RankedEdges ranking = rank_edges(std::move(fit.edges), run, cohort, observed, names, record);
    if (fit.pairs_cut && std::ranges::count(ranking.table.get<Flags>("selected"), false) == 0) {
        record.notes.push_back(
            fmt::format("All {} that were kept are selected, so more may pass. A larger --top keeps more.",
                        count_of(ranking.table.rows(), "pair")));
        announce(record.notes.back());
    }
    results.tables["edges"] = std::move(ranking.table);
    results.tables["genes"] = gene_table(run, cohort, scores, record, fit.gene_statistics);
    count_degrees(results);
    add_sample_tables(results, cohort, ranking.leading_genes);
    show_progress("Fitting", 1);
    return results;
}

}  // namespace rewired
