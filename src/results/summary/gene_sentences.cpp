#include <map>
#include <ranges>
#include <set>

#include "base/text.hpp"
#include "results/summary/sentences.hpp"

namespace rewired {
namespace {

constexpr std::size_t moves_told = 2;
constexpr std::size_t genes_told = 4;

void add_once(Texts& names, const std::string& name) {
    if (std::ranges::count(names, name) == 0) names.push_back(name);
}

/// The genes that follow one module more closely in one group.
struct Move {
    std::string module;
    std::string group;
    Texts genes{};
};

void tell_moves(const Narrator& narrator, Texts& sentences) {
    std::vector<Move> moves;
    std::set<std::string_view> genes;
    for (const ModuleGeneRow* row : best_selected(rows_of(narrator.findings.modules.genes))) {
        const auto [cases, control] = narrator.groups_of(*row);
        const std::string& group = Narrator::is_stronger_in_cases(*row) ? cases : control;
        auto move = std::ranges::find_if(
            moves, [&](const Move& each) { return each.module == row->module && each.group == group; });
        if (move == moves.end()) move = moves.insert(move, {row->module, group});
        add_once(move->genes, narrator.symbols(row->gene));
        genes.insert(row->gene);
    }
    if (moves.empty()) return;
    sentences.push_back(fmt::format("{} {} some module differently.", count_of(std::ssize(genes), "gene"),
                                    genes.size() == 1 ? "follows" : "follow"));
    for (const Move& move : moves | std::views::take(moves_told)) {
        sentences.push_back(fmt::format("{} {} {} more closely {}.", examples(move.genes, genes_told),
                                        move.genes.size() == 1 ? "follows" : "follow",
                                        module_with_genes(narrator.findings, move.module),
                                        narrator.in_group(move.group)));
    }
}

std::string rewired_genes_sentence(const Narrator& narrator) {
    Texts genes;
    for (const GeneRow& gene : narrator.findings.genes.rows) {
        if (gene.q_value <= narrator.record.options.fdr) genes.push_back(narrator.symbols(gene.gene));
    }
    if (genes.empty()) return "";
    return fmt::format("Taking each gene's {} together, {} {} rewired: {}.",
                       narrator.findings.modules.each ? "modules and edges" : "edges",
                       count_of(std::ssize(genes), "gene"), genes.size() == 1 ? "is" : "are", examples(genes));
}

void tell_switches(const Narrator& narrator, Texts& sentences) {
    std::vector<const GeneRow*> silent;
    for (const GeneRow& gene : narrator.findings.genes.rows) {
        if (gene.explanation.cause == Cause::silent && gene.expression_q_value <= narrator.record.options.fdr)
            silent.push_back(&gene);
    }
    std::ranges::stable_sort(silent, std::greater(),
                             [](const GeneRow* gene) { return std::abs(gene->expression_difference); });
    const std::vector<GroupSize>& groups = narrator.record.groups;
    std::map<std::string, Texts> by_phrase;
    for (const GeneRow* gene : silent) {
        const bool rises = gene->expression_difference > 0;
        const std::string phrase =
            groups.size() > 2 ? "on in some groups and mostly off in others"
                              : fmt::format("on {} and mostly off {}", narrator.in_group(groups[rises ? 1 : 0].name),
                                            narrator.in_group(groups[rises ? 0 : 1].name));
        by_phrase[phrase].push_back(narrator.symbols(gene->gene));
    }
    for (const auto& [phrase, genes] : by_phrase)
        sentences.push_back(fmt::format("{} {} {}.", examples(genes), genes.size() == 1 ? "is" : "are", phrase));
}

std::string regulons_sentence(const Narrator& narrator) {
    const auto regulons = rows_of(narrator.findings.regulons);
    const auto tested = std::ranges::count_if(regulons, [](const RegulonRow& row) { return !std::isnan(row.p_value); });
    if (tested == 0) return "";
    const std::vector<const RegulonRow*> changed = best_selected(regulons);
    if (changed.empty())
        return fmt::format("Of {} tested, none clearly changed its grip on its known targets.",
                           count_of(tested, "regulator"));
    Texts told;
    for (const RegulonRow* row : changed)
        told.push_back(fmt::format("{} ({}, {})", narrator.symbols(row->regulator), count_of(row->targets, "target"),
                                   narrator.values_of(*row)));
    return fmt::format("Of {} tested, {} changed {} grip on known targets: {}.", count_of(tested, "regulator"),
                       changed.size(), changed.size() == 1 ? "its" : "their", examples(told, genes_told));
}

}  // namespace

Texts gene_sentences(const Narrator& narrator) {
    Texts sentences;
    tell_moves(narrator, sentences);
    sentences.push_back(rewired_genes_sentence(narrator));
    tell_switches(narrator, sentences);
    sentences.push_back(regulons_sentence(narrator));
    return sentences;
}

}  // namespace rewired
