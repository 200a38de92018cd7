#include "results/findings.hpp"

namespace rewired {
namespace {

/// Visits each optional sheet with the name of its table.
template <typename Visit>
void for_each_sheet(Findings& findings, const Visit& visit) {
    visit("agreement", findings.agreement);
    visit("pathways", findings.pathways);
    visit("data/gene_sets", findings.gene_sets);
    visit("data/gene_null", findings.gene_null);
    visit("data/scores", findings.saved_scores);
    visit("data/score_samples", findings.saved_samples);
    visit("modules", findings.modules.each);
    visit("module_pairs", findings.modules.pairs);
    visit("module_genes", findings.modules.genes);
    visit("data/other_module_genes", findings.modules.other_genes);
    visit("module_scores", findings.modules.scores);
    visit("module_sets", findings.modules.sets);
    visit("regulons", findings.regulons);
    visit("levels", findings.levels);
    visit("overview", findings.overview);
    visit("confirmation", findings.confirmation);
}

template <typename Row>
void parse_table(const std::string& name, const Table& table, Sheet<Row>& sheet) {
    try {
        sheet = sheet_of<Row>(table);
    } catch (const TableMismatch& mismatch) {
        throw ResultsMismatch(name, mismatch.what());
    }
}

Findings parse_results(const Results& results, bool with_data) {
    Findings findings{results.record};
    for (const auto& entry : results.tables) {
        const std::string& name = entry.first;
        const Table& table = entry.second;
        if (!with_data && name.starts_with("data/")) continue;
        bool is_typed = true;
        if (name == "edges") {
            parse_table(name, table, findings.edges);
        } else if (name == "genes") {
            parse_table(name, table, findings.genes);
        } else if (name.starts_with(other_edges_prefix)) {
            parse_table(name, table, findings.other_edges[name.substr(other_edges_prefix.size())]);
        } else {
            is_typed = false;
        }
        for_each_sheet(findings, [&](const char* typed, auto& sheet) {
            if (name != typed) return;
            parse_table(name, table, sheet.emplace());
            is_typed = true;
        });
        if (!is_typed) findings.shown[name] = table;
    }
    return findings;
}

}  // namespace

Results results_of(Findings findings) {
    Results results{std::move(findings.record), std::move(findings.shown)};
    if (results.record.kind == ResultsKind::comparison) {
        results.tables["edges"] = table_of(findings.edges);
        results.tables["genes"] = table_of(findings.genes);
    }
    for (const auto& [method, edges] : findings.other_edges)
        results.tables[std::string(other_edges_prefix) + method] = table_of(edges);
    for_each_sheet(findings, [&](const char* name, const auto& sheet) {
        if (sheet) results.tables[name] = table_of(*sheet);
    });
    return results;
}

Findings findings_of(const Results& results) {
    return parse_results(results, true);
}

Findings headline_findings_of(const Results& results) {
    return parse_results(results, false);
}

}  // namespace rewired
