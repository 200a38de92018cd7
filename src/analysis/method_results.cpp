#include "analysis/method_results.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "analysis/designs/regulon_sheet.hpp"
#include "analysis/gene_sheet.hpp"
#include "analysis/modules/module_sheets.hpp"
#include "analysis/ranking.hpp"
#include "analysis/run_record.hpp"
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
    if (run.method().penalised() == nullptr)
        return run.null().permutations() > 0 ? SelectionRule::fdr : SelectionRule::nothing;
    return run.options().lambda || run.options().edges ? SelectionRule::fixed_penalty : SelectionRule::stability;
}

/// A lone edge must open the global test, in which the edges have this `share`.
void record_power(const MethodRun& run, const Groups& groups, double share, RunRecord& record) {
    if (!run.method().provides(Feature::detectable_change) || groups.each.size() > 2) return;
    record.detectable_change = 1;
    if (!run.can_select_a_lone_edge()) return;
    const double threshold = run.null().lone_edge_threshold(share * run.options().fdr);
    const double seen = std::tanh((threshold + normal_quantile(0.8)) * CorrelationTest(groups).z.standard_error());
    // The normal scores of n samples lose about 1/n of a correlation.
    const auto samples = static_cast<double>(std::min(groups.cases().rows(), groups.control().rows()));
    record.detectable_change = std::min(1.0, run.options().transform == "normal" ? seen / (1 - 1 / samples) : seen);
    record.edge_threshold = threshold;
}

RunRecord method_record(const MethodRun& run, const Cohort& cohort, const Fit& fit) {
    RunRecord record = record_of(cohort, run.options());
    record.method_description = run.method().description;
    record.method_citation = run.method().citation;
    record.measure = run.method().measure;
    record.selection = selection_rule(run);
    record.penalty = fit.penalty;
    record.converged = fit.converged;
    if (record.selection != SelectionRule::fdr) {
        record.permuting.clear();
        record.too_few_splits.reset();
    }
    for (const Texts* notes : {&run.notes(), &fit.notes})
        record.notes.insert(record.notes.end(), notes->begin(), notes->end());
    return record;
}

/// The real split and its mirror image are among the permutations, even if the real fit, which examines more pairs,
/// scores a little higher than they do.
double least_p_value(const Cohort& cohort) {
    return std::min(1.0, 2 / distinct_permutations(cohort));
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
        if (edge.account.cause == Cause::none)
            pairs.push_back({edge.source, edge.target, static_cast<float>(edge.score)});
    }
    return summarise_scores(pairs, genes);
}

}  // namespace

Findings method_results(const MethodRun& run, const Cohort& cohort, const Groups& observed) {
    show_progress("Fitting", 0);
    std::optional<ModuleAnalysis> modules;
    if (run.method().provides(Feature::modules)) modules = analyse_modules(cohort, observed, run.options());
    const std::optional<Groups> summed = cohort.sums.empty() ? std::nullopt : std::optional(summed_groups(cohort));
    const Groups& fitted = summed ? *summed : observed;
    Fit fit = run.fit(fitted, modules ? &modules->modules : nullptr);
    std::ranges::for_each(fit.notes, announce);
    Findings findings{.record = method_record(run, cohort, fit), .shown = std::move(fit.tables)};
    RunRecord& record = findings.record;
    for (auto& [name, table] : findings.shown) name_genes(table, cohort.genes);

    std::optional<RegulonChanges> regulons;
    if (cohort.space.has_list()) regulons = analyse_regulons(cohort, observed, run.options());
    if (record.selection == SelectionRule::fdr) {
        std::vector<LevelEvidence> levels = modules ? modules->levels() : std::vector<LevelEvidence>();
        levels.push_back({share_of_edges, run.null().global_statistics(summarise_edges(fit.edges, observed.genes()))});
        if (regulons && !regulons->top_scores.empty()) levels.push_back({share_of_regulons, regulons->top_scores});
        double shares = 0;
        for (const LevelEvidence& level : levels) shares += level.share;
        record.global_p_value =
            std::max(global_p_value(std::move(levels), distinct_permutations(cohort)), least_p_value(cohort));
        record_power(run, fitted, share_of_edges / shares, record);
    }
    if (modules) add_module_sheets(findings, *modules, cohort);
    if (regulons) findings.regulons = regulon_sheet(*regulons, cohort, observed, record);
    Texts names = cohort.genes;
    for (const CisEffect& effect : observed.cis_effects) names.push_back(effect.source);
    findings.edges = rank_edges(fit, run, cohort, observed, names, record);
    if (fit.pairs_cut && std::ranges::all_of(findings.edges.rows, &EdgeRow::selected)) {
        record.notes.push_back(
            fmt::format("All {} that were kept are selected, so more may pass. A larger --top keeps more.",
                        count_of(std::ssize(findings.edges.rows), "pair")));
        announce(record.notes.back());
    }
    findings.genes = gene_sheet(run, cohort, fit, modules ? &*modules : nullptr, record);
    const double least = as_printed(least_p_value(cohort));
    for (GeneRow& gene : findings.genes.rows) gene.p_value = gene.p_value < least ? least : gene.p_value;
    count_degrees(findings);
    add_sample_tables(findings, cohort, observed);
    show_progress("Fitting", 1);
    return findings;
}

}  // namespace rewired
