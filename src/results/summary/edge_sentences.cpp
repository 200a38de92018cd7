#include <fmt/ranges.h>

#include <map>
#include <numeric>
#include <ranges>

#include "base/text.hpp"
#include "methods/catalog.hpp"
#include "results/summary/sentences.hpp"

namespace rewired {
namespace {

std::string selection_sentence(const RunRecord& record, std::int64_t selected) {
    const std::string edges = count_of(selected, "edge");
    const bool penalised =
        record.selection == SelectionRule::fixed_penalty || record.selection == SelectionRule::stability;
    if (penalised && !record.penalty) {
        return fmt::format("The edges are ranked, but none is selected: {}.",
                           record.converged ? "the subsamples agree at no penalty" : "the penalty was not reached");
    }
    switch (record.selection) {
        case SelectionRule::fdr:
            if (selected == 0) {
                return fmt::format("No edge is significant at a false discovery rate of {}.", record.options.fdr);
            }
            return fmt::format("{} {} rewired at a false discovery rate of {}.", edges, selected == 1 ? "is" : "are",
                               record.options.fdr);
        case SelectionRule::fixed_penalty:
            return fmt::format("{} selected at the penalty {:.3g}. This selection carries no error rate.", edges,
                               record.penalty.value_or(0));
        case SelectionRule::stability:
            return fmt::format(
                "{} selected at the penalty {:.3g}, chosen by stability across subsamples. This selection carries no "
                "error rate.",
                edges, record.penalty.value_or(0));
        case SelectionRule::nothing:
            break;
    }
    const bool permutes = method_named(record.options.method.front()).scored() != nullptr;
    return fmt::format("The edges are ranked, but none is selected: {}.",
                       permutes ? "without permutations there is no error rate" : "this method has no error rate");
}

std::string changes_sentence(const Narrator& narrator) {
    const std::vector<const EdgeRow*> edges = best_selected<EdgeRow>(narrator.findings.edges.rows);
    if (edges.empty() || narrator.record.groups.size() > 2) return "";
    Texts parts;
    for (const Change change :
         {Change::gained, Change::lost, Change::reversed, Change::stronger, Change::weaker, Change::none}) {
        const auto count = std::ranges::count(edges, change, &EdgeRow::change);
        if (count > 0)
            parts.push_back(fmt::format("{} {}", count, change == Change::none ? "of no clear kind" : word_of(change)));
    }
    return fmt::format("{} {}: {}.", narrator.record.trait ? "At" : "In", narrator.groups_of(*edges.front()).first,
                       examples(parts, parts.size()));
}

/// Of several groups, the one whose relation lies farthest from the mean of the others.
std::string standing_out_sentence(const Sheet<EdgeRow>& edges) {
    std::vector<std::int64_t> counts(edges.groups.size());
    for (const EdgeRow& edge : edges.rows) {
        if (!edge.selected || edge.in_groups.empty()) continue;
        const double mean =
            std::reduce(edge.in_groups.begin(), edge.in_groups.end()) / static_cast<double>(edge.in_groups.size());
        ++counts[std::ranges::max_element(edge.in_groups, {}, [&](double value) { return std::abs(value - mean); }) -
                 edge.in_groups.begin()];
    }
    Texts parts;
    for (std::size_t group = 0; group < counts.size(); ++group) {
        if (counts[group] > 0) parts.push_back(fmt::format("{} in {}", counts[group], edges.groups[group]));
    }
    return parts.empty() ? "" : fmt::format("Where they stand out: {}.", examples(parts, parts.size()));
}

std::string hubs_sentence(const Narrator& narrator) {
    std::vector<const GeneRow*> genes;
    for (const GeneRow& gene : narrator.findings.genes.rows) {
        if (gene.degree >= 2) genes.push_back(&gene);
    }
    std::ranges::stable_sort(genes, std::greater(), &GeneRow::degree);
    Texts hubs;
    for (const GeneRow* gene : genes | std::views::take(5))
        hubs.push_back(fmt::format("{} ({})", narrator.symbols(gene->gene), gene->degree));
    return hubs.empty() ? "" : fmt::format("Main hubs, with their numbers of partners: {}.", examples(hubs));
}

std::string strongest_sentence(const Narrator& narrator, std::int64_t selected) {
    Texts pairs;
    for (const EdgeRow& edge : narrator.findings.edges.rows) {
        if (pairs.size() == 3 || edge.score <= 0) break;
        if (selected > 0 ? !edge.selected : edge.explanation.explains()) continue;
        // A regression fits either way, so its order is no arrow.
        const bool has_arrow = edge.direction == Direction::given || edge.direction == Direction::inferred;
        pairs.push_back(narrator.symbols(edge.source) + (has_arrow ? " -> " : " - ") + narrator.symbols(edge.target));
    }
    if (pairs.empty()) return "";
    return fmt::format("{}: {}.", selected > 0 ? "Strongest" : "Best candidates, not selected", examples(pairs));
}

std::string cause_phrase(const Narrator& narrator, Cause cause,
                         const std::vector<std::pair<std::int64_t, std::string>>& subjects) {
    Texts names;
    for (const auto& [count, subject] : subjects)
        names.push_back(cause == Cause::module ? module_with_genes(narrator.findings, subject)
                                               : narrator.symbols(subject));
    switch (cause) {
        case Cause::module:
            return fmt::format("the {} {}", names.size() == 1 ? "module" : "modules", examples(names, 2));
        case Cause::edge:
            return "a neighbouring edge";
        case Cause::spread:
            return fmt::format("the spread of {}", examples(names, 3));
        case Cause::noise:
            return "more noise in one group";
        case Cause::silent:
            return fmt::format("a silent gene ({})", examples(names, 3));
        default:
            return "two measurements of one locus";
    }
}

std::string explained_sentence(const Narrator& narrator) {
    std::map<Cause, std::map<std::string, std::int64_t>> counts;
    for (const EdgeRow& edge : narrator.findings.edges.rows) {
        if (edge.explanation.explains()) ++counts[edge.explanation.cause][edge.explanation.subject];
    }
    std::vector<std::pair<std::int64_t, std::string>> causes;
    for (const auto& [cause, of_subjects] : counts) {
        std::vector<std::pair<std::int64_t, std::string>> subjects;
        std::int64_t total = 0;
        for (const auto& [subject, count] : of_subjects) {
            subjects.emplace_back(-count, subject);
            total += count;
        }
        std::ranges::sort(subjects);
        causes.emplace_back(-total,
                            fmt::format("{} by {}", count_of(total, "pair"), cause_phrase(narrator, cause, subjects)));
    }
    std::ranges::sort(causes);
    if (causes.empty()) return "";
    return fmt::format("Other large changes of correlation are explained, and not selected: {}.",
                       fmt::join(causes | std::views::values, "; "));
}

}  // namespace

Texts edge_sentences(const Narrator& narrator) {
    const Sheet<EdgeRow>& edges = narrator.findings.edges;
    const std::int64_t selected = std::ranges::count_if(edges.rows, &EdgeRow::selected);
    return {selection_sentence(narrator.record, selected),
            changes_sentence(narrator),
            standing_out_sentence(edges),
            hubs_sentence(narrator),
            strongest_sentence(narrator, selected),
            explained_sentence(narrator)};
}

}  // namespace rewired
