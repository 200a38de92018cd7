#include "output/report/page_modules.hpp"

#include <algorithm>
#include <unordered_map>

#include "output/report/page_table.hpp"

namespace rewired {
namespace {

constexpr std::size_t leading_rows_of_a_module = 60;

}  // namespace

void write_page_module_genes(PageJson& json, const Table& module_genes, std::size_t bytes) {
    const Texts &genes = module_genes.get<Texts>("gene"), &modules = module_genes.get<Texts>("module");
    const Numbers &weights = module_genes.get<Numbers>("weight"), &scores = module_genes.get<Numbers>("score");
    const Flags& selected = module_genes.get<Flags>("selected");
    std::unordered_map<std::string_view, std::size_t> members, movers, of_gene;
    PageTurns turns;
    PageRows changed;
    for (std::size_t row = 0; row < genes.size(); ++row) {
        const bool leads = weights[row] != 0 && members[modules[row]]++ < leading_rows_of_a_module;
        turns.emplace_back(leads ? 0 : weights[row] != 0 ? 1 : genes.size(), row);
        if (selected[row]) changed.push_back(row);
    }
    std::ranges::stable_sort(changed, std::greater(), [&](std::size_t row) { return scores[row]; });
    for (const std::size_t row : changed) {
        const std::size_t place = ++of_gene[genes[row]];
        turns[row].first = std::min(turns[row].first, movers[modules[row]]++ < leading_rows_of_a_module ? 0 : place);
    }
    write_page_table(json, "module_genes", module_genes, bytes, std::move(turns));
}

void write_move_counts(PageJson& json, const Table& module_genes) {
    const Texts &modules = module_genes.get<Texts>("module"), &changes = module_genes.get<Texts>("change");
    const Flags& selected = module_genes.get<Flags>("selected");
    PageCounts counts;
    for (std::size_t row = 0; row < modules.size(); ++row) {
        if (selected[row]) ++counts[modules[row]][changes[row]];
    }
    write_page_counts(json.key("moveCounts"), counts);
}

Integers module_changes_of(const Texts& genes, const Table& module_genes) {
    const Texts& names = module_genes.get<Texts>("gene");
    const Flags& selected = module_genes.get<Flags>("selected");
    std::unordered_map<std::string_view, std::int64_t> count_of_gene;
    for (std::size_t row = 0; row < names.size(); ++row) count_of_gene[names[row]] += selected[row] ? 1 : 0;
    Integers counts;
    for (const std::string& gene : genes) counts.push_back(count_of_gene[gene]);
    return counts;
}

}  // namespace rewired
