#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "base/text.hpp"
#include "methods/catalog.hpp"
#include "results/findings.hpp"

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

std::string changes_sentence(const Findings& findings) {
    Texts parts;
    for (const Change change :
         {Change::gained, Change::lost, Change::reversed, Change::stronger, Change::weaker, Change::none}) {
        const auto count = std::ranges::count_if(
            findings.edges.rows, [&](const EdgeRow& edge) { return edge.selected && edge.change == change; });
        if (count > 0)
            parts.push_back(fmt::format("{} {}", count, change == Change::none ? "of no clear kind" : word_of(change)));
    }
    return parts.empty() ? ""
                         : fmt::format("In {}: {}.", findings.record.options.case_group, examples(parts, parts.size()));
}

std::string hubs_sentence(std::vector<GeneRow> genes) {
    std::ranges::stable_sort(genes, std::greater(), &GeneRow::degree);
    Texts hubs;
    for (const GeneRow& gene : genes) {
        if (gene.degree < 2 || hubs.size() == 5) break;
        hubs.push_back(fmt::format("{} ({})", gene.gene, gene.degree));
    }
    return hubs.empty() ? "" : fmt::format("Main hubs, with their numbers of partners: {}.", examples(hubs));
}

std::string strongest_sentence(const std::vector<EdgeRow>& edges, std::int64_t selected) {
    Texts pairs;
    for (const EdgeRow& edge : edges) {
        if (pairs.size() == 3 || edge.score <= 0) break;
        if (selected > 0 && !edge.selected) continue;
        pairs.push_back(edge.source + (edge.direction == Direction::none ? " - " : " -> ") + edge.target);
    }
    if (pairs.empty()) return "";
    return fmt::format("{}: {}.", selected > 0 ? "Strongest" : "Best candidates, not selected", examples(pairs));
}

std::string rewired_genes_sentence(const Findings& findings) {
    Texts genes;
    for (const GeneRow& gene : findings.genes.rows) {
        if (gene.q_value <= findings.record.options.fdr) genes.push_back(gene.gene);
    }
    if (genes.empty()) return "";
    return fmt::format("Taking each gene's edges together, {} {} rewired: {}.", count_of(std::ssize(genes), "gene"),
                       genes.size() == 1 ? "is" : "are", examples(genes));
}

std::string global_sentence(const RunRecord& record) {
    if (!record.global_p_value) return "";
    const double p = *record.global_p_value;
    const char* verdict = p <= 0.05  ? "The two networks differ"
                          : p <= 0.1 ? "There is weak evidence that the two networks differ"
                                     : "There is no evidence that the two networks differ";
    return fmt::format("{} (p = {:.2g}, {}).", verdict, p, count_of(*record.options.permutations, "permutation"));
}

std::string power_sentence(const RunRecord& record) {
    if (!record.detectable_change) return "";
    if (*record.detectable_change >= 1) {
        return "With these samples and permutations no single edge, however strong, would reliably be found.";
    }
    return fmt::format(
        "With these samples, a correlation of {:.2f} in one group against none in the other would be found four times "
        "in five; smaller changes may have been missed.",
        *record.detectable_change);
}

}  // namespace

std::vector<std::string> summary_sentences(const Results& results) {
    const RunRecord& record = results.record;
    const Findings findings = findings_of(results);
    const std::int64_t selected = std::ranges::count_if(findings.edges.rows, &EdgeRow::selected);
    Texts sentences = {
        fmt::format("Compared {} ({}) with {} ({}) on {}, by the method {}.", record.options.case_group,
                    count_of(record.case_samples, "sample"), record.options.control_group,
                    count_of(record.control_samples, "sample"), count_of(results.genes().rows(), "gene"),
                    record.options.method.front()),
        global_sentence(record),
        selection_sentence(record, selected),
        changes_sentence(findings),
        hubs_sentence(findings.genes.rows),
        strongest_sentence(findings.edges.rows, selected),
        selected == 0 ? rewired_genes_sentence(findings) : "",
        selected == 0 ? power_sentence(record) : "",
        record.converged && std::ranges::all_of(record.other_methods, &RunRecord::converged)
            ? ""
            : "The solver did not converge everywhere; the notes say where.",
    };
    std::erase(sentences, "");
    return sentences;
}

}  // namespace rewired
