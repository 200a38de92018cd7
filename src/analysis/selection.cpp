#include "analysis/selection.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <unordered_map>

#include "analysis/modules/module_sheets.hpp"
#include "analysis/pathways.hpp"
#include "base/fail.hpp"
#include "results/agreement.hpp"

namespace rewired {

namespace {

void check_no_edge_was_cut(const Sheet<EdgeRow>& edges, std::string_view table, const Options& before, double fdr) {
    if (edges.rows.empty() || std::isnan(edges.rows.front().q_value)) return;
    if (fdr > before.fdr && std::ssize(edges.rows) >= before.top && edges.rows.back().q_value <= fdr) {
        refuse(
            "All {} rows that were kept in {}.tsv pass --fdr {}, so more may have been cut. Run again with this "
            "--fdr or with a larger --top.",
            edges.rows.size(), table, fdr);
    }
}

/// Edges without q-values keep their selection.
void select_edges(Sheet<EdgeRow>& edges, double fdr) {
    for (EdgeRow& edge : edges.rows) {
        if (std::isnan(edge.q_value)) continue;
        edge.selected = edge.q_value <= fdr && !edge.explanation.explains();
        if (!edge.selected && edge.direction == Direction::inferred) edge.direction = Direction::none;
    }
}

}  // namespace

void count_degrees(Findings& findings) {
    std::unordered_map<std::string_view, GeneRow*> genes;
    for (GeneRow& gene : findings.genes.rows) {
        gene.degree = gene.gained = gene.lost = 0;
        genes.emplace(gene.gene, &gene);
    }
    std::set<std::pair<std::string_view, std::string_view>> counted;
    for (const EdgeRow& edge : findings.edges.rows) {
        if (!edge.selected || !counted.insert(std::minmax(edge.source, edge.target)).second) continue;
        for (const std::string* name : {&edge.source, &edge.target}) {
            const auto gene = genes.find(*name);
            if (gene == genes.end()) continue;
            ++gene->second->degree;
            gene->second->gained += edge.change == Change::gained ? 1 : 0;
            gene->second->lost += edge.change == Change::lost ? 1 : 0;
        }
    }
}

void select_at_rate(Findings& findings) {
    const double fdr = findings.record.options.fdr;
    select_edges(findings.edges, fdr);
    for (auto& [method, edges] : findings.other_edges) select_edges(edges, fdr);
    if (findings.regulons) {
        for (RegulonRow& row : findings.regulons->rows) row.selected = row.q_value <= fdr;
    }
    select_in_modules(findings);
    count_degrees(findings);
    update_agreement(findings);
    refresh_pathways(findings);
}

void reselect(Results& results, double fdr) {
    if (results.record.kind != ResultsKind::comparison) {
        refuse(
            "--fdr cannot change an overview or a confirmation. Run it again with this --fdr, or redraw the folder of "
            "one level.");
    }
    Findings findings = findings_of(results);
    RunRecord& record = findings.record;
    const auto has_q_values = [](const RunRecord& of) { return of.selection == SelectionRule::fdr; };
    const auto other = std::ranges::find_if(record.other_methods, has_q_values);
    if (!has_q_values(record) && other == record.other_methods.end()) {
        refuse(
            "These {} results have no q-values, so --fdr cannot change them. Run again with permutations, or with "
            "another --lambda or --edges.",
            record.options.method.front());
    }
    Options options = record.options;
    set_option(options, "fdr", {fmt::format("{}", fdr)});
    const std::int64_t permutations = (has_q_values(record) ? record : *other).options.permutations.value_or(0);
    if (fdr < record.options.fdr && fdr < 1 / static_cast<double>(permutations + 1)) {
        refuse(
            "With the {} permutations of these results, --fdr {} is out of reach. Run again with this --fdr, which "
            "brings more.",
            permutations, fdr);
    }
    check_no_edge_was_cut(findings.edges, "edges", record.options, fdr);
    for (auto& [method, edges] : findings.other_edges)
        check_no_edge_was_cut(edges, std::string(other_edges_prefix) + method, record.options, fdr);
    if (fdr != record.options.fdr) record.detectable_change = record.edge_threshold = std::nullopt;
    record.options = options;
    for (RunRecord& each : record.other_methods) {
        if (has_q_values(each)) each.options.fdr = fdr;
    }
    select_at_rate(findings);
    results = results_of(std::move(findings));
}

}  // namespace rewired
