#include <fmt/ranges.h>

#include <array>
#include <map>
#include <ranges>

#include "base/text.hpp"
#include "results/summary/sentences.hpp"

namespace rewired {
namespace {

constexpr std::size_t findings_told = 3;
constexpr double usual_level = 0.05;

template <typename Row>
std::string finding_name(const Row& row) {
    if (row.kind == FindingKind::module) return "the coherence of " + row.first_symbol;
    return row.first_symbol + (row.kind == FindingKind::edge ? " - " : " with ") + row.second_symbol.value;
}

std::string kind_counts(std::span<const ConfirmationRow> rows) {
    constexpr std::array nouns = {"edge", "gene-module relation", "module", "module pair"};
    Texts parts;
    for (const FindingKind kind :
         {FindingKind::module, FindingKind::module_pair, FindingKind::gene_module, FindingKind::edge}) {
        std::int64_t tested = 0, holding = 0;
        for (const ConfirmationRow& row : rows) {
            tested += row.kind == kind && row.untested.value.empty() ? 1 : 0;
            holding += row.kind == kind && row.holds ? 1 : 0;
        }
        if (tested > 0)
            parts.push_back(fmt::format("{} of {}", count_of(holding, ""),
                                        count_of(tested, nouns.at(static_cast<std::size_t>(kind)))));
    }
    return examples(parts, parts.size());
}

}  // namespace

Texts confirmation_sentences(const Narrator& narrator) {
    const auto rows = rows_of(narrator.findings.confirmation);
    Texts untested;
    std::vector<const ConfirmationRow*> holding;
    for (const ConfirmationRow& row : rows) {
        if (!row.untested.value.empty()) untested.push_back(finding_name(row));
        if (row.holds) holding.push_back(&row);
    }
    std::ranges::stable_sort(holding, {}, [](const ConfirmationRow* row) {
        return std::pair(row->p_value, -std::abs(row->new_difference));
    });
    Texts clearest;
    for (const ConfirmationRow* row : holding | std::views::take(findings_told)) clearest.push_back(finding_name(*row));
    const auto tested = std::ssize(rows) - std::ssize(untested);
    const auto passing =
        std::ranges::count_if(rows, [](const ConfirmationRow& row) { return row.p_value <= usual_level; });
    return {fmt::format("Tested {} of the first study's {} in a second, comparing {}.", count_of(tested, ""),
                        count_of(std::ssize(rows), "finding"), compared_groups(narrator.record)),
            splits_sentence(narrator.record),
            fmt::format("{} {} at a false discovery rate of {}: {}.", count_of(std::ssize(holding), ""),
                        holding.size() == 1 ? "holds" : "hold", narrator.record.options.fdr, kind_counts(rows)),
            fmt::format(
                "Taken one at a time, {} changed in the same direction with p <= {}, where chance would give {:.1f}.",
                count_of(passing, ""), usual_level, usual_level * static_cast<double>(tested)),
            clearest.empty() ? "" : fmt::format("Clearest: {}.", fmt::join(clearest, "; ")),
            untested.empty()
                ? ""
                : fmt::format("{} could not be tested, for the reasons in confirmation.tsv: {}.",
                              count_of(std::ssize(untested), "finding"), examples(untested, findings_told))};
}

Texts overview_sentences(const Narrator& narrator) {
    const RunRecord& record = narrator.record;
    Texts tested, differing, sentences;
    std::map<std::string, Texts> skipped;
    for (const LevelRow& level : rows_of(narrator.findings.levels)) {
        (level.folder.value.empty() ? skipped[level.status] : tested).push_back(level.level);
        if (level.q_value <= record.options.fdr)
            differing.push_back(fmt::format("{} ({}, {}, {})", level.level, count_of(level.modules, "module"),
                                            count_of(level.genes, "gene"), count_of(level.edges, "edge")));
    }
    sentences.push_back(fmt::format("Compared {} within {} of {}: {}.", compared_groups(record),
                                    count_of(std::ssize(tested), "level"), record.options.within,
                                    examples(tested, 10)));
    sentences.push_back(splits_sentence(record));
    if (record.global_p_value) {
        sentences.push_back(
            differing.empty()
                ? fmt::format(
                      "No level clearly differs at a false discovery rate of {} for the whole run (p = {:.2g}).",
                      record.options.fdr, *record.global_p_value)
                : fmt::format("At a false discovery rate of {} for the whole run, genes go together differently in {}.",
                              record.options.fdr, examples(differing, 10)));
    }
    for (const auto& [reason, levels] : skipped | std::views::take(findings_told))
        sentences.push_back(fmt::format("Skipped {}: {}.", examples(levels), reason));
    if (skipped.size() > findings_told) sentences.emplace_back("levels.tsv lists the other levels that were skipped.");
    Texts shared;
    std::map<std::string, std::int64_t> own;
    for (const OverviewRow& row : rows_of(narrator.findings.overview)) {
        if (row.shared > 1) {
            shared.push_back(fmt::format("{} ({})", finding_name(row), count_of(row.shared, "level")));
        } else {
            ++own[row.levels];
        }
    }
    if (!shared.empty())
        sentences.push_back(fmt::format("{} {} shared by two levels or more: {}.",
                                        count_of(std::ssize(shared), "finding"), shared.size() == 1 ? "is" : "are",
                                        examples(shared, findings_told)));
    Texts counts;
    for (const auto& [level, count] : own) counts.push_back(fmt::format("{} in {}", count, level));
    if (!counts.empty())
        sentences.push_back(
            fmt::format("Found in one level, and not shown to hold in another: {}.", examples(counts, 10)));
    return sentences;
}

}  // namespace rewired
