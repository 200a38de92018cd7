#include "base/text.hpp"
#include "numeric/distributions.hpp"
#include "results/summary/sentences.hpp"

namespace rewired {
namespace {

/// Fewer findings than this call for a word on what was missed.
constexpr std::int64_t few_findings = 10;
/// The change for which the samples are stated: this correlation in one group, against none in the other.
constexpr double stated_change = 0.5;

std::int64_t finding_count(const Findings& findings) {
    return std::ranges::count_if(findings.edges.rows, &EdgeRow::selected) +
           std::ranges::count_if(rows_of(findings.modules.genes), &ModuleGeneRow::selected);
}

/// The samples in each of two groups at which the stated change passes this z-score four times in five.
std::int64_t samples_to_reach(double threshold) {
    const double ratio = (threshold + normal_quantile(0.8)) / std::atanh(stated_change);
    return 10 * std::llround(std::ceil((2 * ratio * ratio + 3) / 10));
}

std::string detectable_sentence(const RunRecord& record) {
    if (!record.detectable_change) return "";
    if (*record.detectable_change >= 1)
        return "With these samples and permutations no single edge, however strong, would reliably be found.";
    return fmt::format(
        "With these samples, a correlation of {:.2f} in one group against none in the other would be found four times "
        "in five; smaller changes may have been missed.",
        *record.detectable_change);
}

std::string needed_sentence(const Findings& findings) {
    const RunRecord& record = findings.record;
    if (!record.edge_threshold) return "";
    std::string sentence = fmt::format(
        "To find a correlation of {} against none four times in five takes about {} independent samples a group for a "
        "lone edge",
        stated_change, samples_to_reach(*record.edge_threshold));
    if (const auto modules = std::ssize(rows_of(findings.modules.each)); modules > 0) {
        const auto questions = static_cast<double>(modules * std::ssize(findings.genes.rows));
        sentence += fmt::format(", and at most {} for a gene that joins a module",
                                samples_to_reach(-normal_quantile(record.options.fdr / 2 / questions)));
    }
    return sentence + ".";
}

}  // namespace

std::string splits_sentence(const RunRecord& record) {
    if (!record.too_few_splits) return "";
    return fmt::format(
        "Nothing can be selected: the design allows only {:.0f} different labellings, too few for a test at a false "
        "discovery rate of {}. That needs more donors, pairs or batches.",
        *record.too_few_splits, record.options.fdr);
}

Texts power_sentences(const Narrator& narrator) {
    const RunRecord& record = narrator.record;
    if (record.selection != SelectionRule::fdr || finding_count(narrator.findings) >= few_findings) return {};
    const Options& options = record.options;
    const bool has_design =
        !options.covariates.empty() || !options.paired.empty() || (!options.unit.empty() && options.unit != "none");
    if (record.too_few_splits) return {record.permuting};
    return {has_design ? record.permuting : "", detectable_sentence(record), needed_sentence(narrator.findings)};
}

}  // namespace rewired
