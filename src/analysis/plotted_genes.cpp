#include "analysis/plotted_genes.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <string_view>
#include <unordered_map>

namespace rewired {
namespace {

// As many as the report shows at once.
constexpr std::size_t leading_rows_of_a_list = 40;
constexpr std::size_t leading_genes_of_a_module = 16;

using NameQueue = std::vector<std::string_view>;

NameQueue ends_of(const std::vector<const EdgeRow*>& edges, std::size_t most) {
    NameQueue names;
    for (std::size_t k = 0; k < std::min(most, edges.size()); ++k)
        names.insert(names.end(), {edges[k]->source, edges[k]->target});
    return names;
}

/// For each module, its leading members and the genes whose relation to it changed most.
std::vector<NameQueue> genes_of_modules(const Sheet<ModuleGeneRow>& sheet) {
    std::map<std::string_view, std::vector<const ModuleGeneRow*>> members, moved;
    for (const ModuleGeneRow& row : sheet.rows) {
        if (row.weight != 0) members[row.module].push_back(&row);
        if (row.selected) moved[row.module].push_back(&row);
    }
    for (auto& [module, rows] : moved) std::ranges::stable_sort(rows, std::greater(), &ModuleGeneRow::score);
    std::vector<NameQueue> queues;
    for (const auto* of_module : {&moved, &members}) {
        for (const auto& [module, rows] : *of_module) {
            NameQueue& names = queues.emplace_back();
            for (std::size_t k = 0; k < std::min(rows.size(), leading_genes_of_a_module); ++k)
                names.push_back(rows[k]->gene);
        }
    }
    return queues;
}

NameQueue in_turns(const std::vector<NameQueue>& queues) {
    NameQueue names;
    for (std::size_t turn = 0, before = 1; before != names.size(); ++turn) {
        before = names.size();
        for (const NameQueue& queue : queues) {
            if (turn < queue.size()) names.push_back(queue[turn]);
        }
    }
    return names;
}

}  // namespace

std::vector<int> plotted_genes(const Findings& findings, const Texts& genes, std::size_t most) {
    std::vector<const EdgeRow*> selected, explained, candidates;
    for (const EdgeRow& edge : findings.edges.rows)
        (edge.selected ? selected : edge.explanation.explains() ? explained : candidates).push_back(&edge);
    std::ranges::stable_sort(explained, std::greater(), [](const EdgeRow* edge) { return std::abs(edge->difference); });
    NameQueue by_score;
    for (const GeneRow& row : findings.genes.rows) by_score.push_back(row.gene);

    const NameQueue of_edges = in_turns({ends_of(selected, most), ends_of(explained, leading_rows_of_a_list),
                                         ends_of(candidates, leading_rows_of_a_list)});
    const NameQueue of_modules =
        findings.modules.genes ? in_turns(genes_of_modules(*findings.modules.genes)) : NameQueue();
    NameQueue leading_by_score = by_score;
    leading_by_score.resize(std::min(by_score.size(), leading_rows_of_a_list));
    const NameQueue first = in_turns({of_edges, of_modules, leading_by_score});
    const NameQueue then = in_turns({by_score, ends_of(explained, most), ends_of(candidates, most)});

    std::unordered_map<std::string_view, int> left;
    for (const std::string& gene : genes) left.emplace(gene, static_cast<int>(left.size()));
    std::vector<int> places;
    for (const NameQueue* queue : {&first, &then}) {
        for (const std::string_view name : *queue) {
            if (places.size() == most) break;
            if (const auto gene = left.extract(name)) places.push_back(gene.mapped());
        }
    }
    return places;
}

}  // namespace rewired
