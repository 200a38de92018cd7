#include "analysis/pathways/module_labels.hpp"

#include <algorithm>
#include <tuple>

#include "numeric/distributions.hpp"

namespace rewired {
namespace {

constexpr std::size_t most_sets_of_a_module = 10;
constexpr double labelling_level = 0.05;

std::vector<ModuleSetRow> sets_in_module(const std::string& module, const Findings& findings, const TestedGenes& genes,
                                         const std::vector<GeneNumbers>& sets) {
    Texts names;
    for (const ModuleGeneRow& row : findings.modules.genes->rows) {
        if (row.module == module && row.weight != 0) names.push_back(row.gene);
    }
    const GeneNumbers members = genes.named(names);
    Flags is_member(genes.count());
    for (const int gene : members) is_member[gene] = true;

    Integers hits(sets.size());
    Numbers p_values(sets.size(), missing);
    for (std::size_t set = 0; set < sets.size(); ++set) {
        if (sets[set].empty()) continue;
        hits[set] = std::ranges::count_if(sets[set], [&](int gene) { return is_member[gene]; });
        const bool above_chance = hits[set] * genes.count() > std::ssize(members) * std::ssize(sets[set]);
        p_values[set] = above_chance ? hypergeometric_upper_tail(hits[set], std::ssize(members), std::ssize(sets[set]),
                                                                 genes.count())
                                     : 1;
    }
    const Numbers q_values = benjamini_hochberg(p_values);
    std::vector<ModuleSetRow> rows;
    for (std::size_t set = 0; set < sets.size(); ++set) {
        if (!(q_values[set] <= labelling_level)) continue;
        rows.push_back({module, findings.gene_sets->rows[set].pathway, hits[set], std::ssize(sets[set]), p_values[set],
                        q_values[set]});
    }
    std::ranges::sort(rows, {}, [](const ModuleSetRow& row) { return std::tie(row.p_value, row.pathway); });
    rows.resize(std::min(rows.size(), most_sets_of_a_module));
    return rows;
}

}  // namespace

void label_modules(Findings& findings, const TestedGenes& genes, const std::vector<GeneNumbers>& sets) {
    ModuleFindings& modules = findings.modules;
    if (!modules.each || !modules.genes) return;
    std::vector<std::vector<ModuleSetRow>> best(modules.each->rows.size());
    parallel_for(std::ssize(best), [&](std::int64_t place) {
        ModuleRow& module = modules.each->rows[place];
        best[place] = sets_in_module(module.module, findings, genes, sets);
        module.label = {best[place].empty() ? "" : best[place].front().pathway};
    });
    modules.sets.emplace();
    for (const auto& rows : best) std::ranges::copy(rows, std::back_inserter(modules.sets->rows));
}

}  // namespace rewired
