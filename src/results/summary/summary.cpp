#include <array>
#include <iterator>

#include "base/text.hpp"
#include "results/summary/sentences.hpp"

namespace rewired {
namespace {

/// It speaks of correlations, since a change in them need not be one in regulation.
std::string global_sentence(const RunRecord& record) {
    if (!record.global_p_value || record.too_few_splits) return splits_sentence(record);
    const double p = *record.global_p_value;
    const std::string claim = record.trait ? "how genes go together changes with " + record.options.trait
                                           : "genes go together differently in these groups";
    return fmt::format("There is {} evidence that {} (p = {:.2g}, by permutation).",
                       p <= 0.01   ? "strong"
                       : p <= 0.05 ? "good"
                       : p <= 0.1  ? "weak"
                                   : "no",
                       claim, p);
}

Texts comparison_sentences(const Narrator& narrator) {
    const RunRecord& record = narrator.record;
    Texts sentences = {
        fmt::format("Compared {}{} on {}, by the method {}.", compared_groups(record),
                    record.level.empty() ? "" : " within " + record.level,
                    count_of(std::ranges::count_if(narrator.findings.genes.rows,
                                                   [](const GeneRow& gene) { return !std::isnan(gene.score); }),
                             "gene"),
                    record.options.method.front()),
        global_sentence(record)};
    for (const auto tell : {module_sentences, gene_sentences, edge_sentences, power_sentences})
        std::ranges::move(tell(narrator), std::back_inserter(sentences));
    if (!record.converged || !std::ranges::all_of(record.other_methods, &RunRecord::converged))
        sentences.emplace_back("The solver did not converge everywhere; the notes say where.");
    return sentences;
}

}  // namespace

std::string compared_groups(const RunRecord& record) {
    if (record.trait) {
        return fmt::format("{} along {}", count_of(record.case_samples + record.control_samples, "sample"),
                           record.options.trait) +
               fmt::format(" (low is {:.4g} and high is {:.4g}, its 10th and 90th percentiles)", record.trait->low,
                           record.trait->high);
    }
    Texts groups;
    for (const auto& [name, samples] : record.groups)
        groups.push_back(fmt::format("{} ({})", name, count_of(samples, "sample")));
    return groups.size() == 2 ? groups[1] + " with " + groups[0] : examples(groups, 10);
}

std::vector<std::string> summary_sentences(const Results& results) {
    const Findings findings = headline_findings_of(results);
    // In the order of `ResultsKind`.
    constexpr std::array tellers = {comparison_sentences, overview_sentences, confirmation_sentences};
    Texts sentences = tellers.at(static_cast<std::size_t>(results.record.kind))(Narrator(findings));
    std::erase(sentences, "");
    return sentences;
}

}  // namespace rewired
