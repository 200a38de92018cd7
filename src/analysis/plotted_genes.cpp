#include "analysis/plotted_genes.hpp"

#include <algorithm>
#include <cmath>
#include <string_view>
#include <unordered_map>

namespace rewired {
namespace {

/// So many edges of a kind that is not selected lead, as the report shows no more of them at once.
constexpr std::size_t leading_unselected_edges = 40;

using NameQueue = std::vector<std::string_view>;

NameQueue ends_of(const std::vector<const EdgeRow*>& edges, std::size_t most) {
    NameQueue names;
    for (std::size_t k = 0; k < std::min(most, edges.size()); ++k)
        names.insert(names.end(), {edges[k]->source, edges[k]->target});
    return names;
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

    const NameQueue first = in_turns({ends_of(selected, selected.size()), ends_of(explained, leading_unselected_edges),
                                      ends_of(candidates, leading_unselected_edges)});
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
