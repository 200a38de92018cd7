#include "analysis/pathways/saved_scores.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "analysis/modules/module_analysis.hpp"
#include "base/fail.hpp"

namespace rewired {
namespace {

constexpr Index most_saved_samples = 3000;
/// Rounding to so many levels adds about a thousandth to a gene's variance.
constexpr std::string_view score_letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

std::string as_letters(const Eigen::VectorXf& scores) {
    const float lowest = scores.minCoeff(), range = std::max(scores.maxCoeff() - lowest, 1e-6F);
    std::string letters;
    letters.reserve(scores.size());
    for (const float score : scores)
        letters += score_letters[std::lround((score - lowest) / range * static_cast<float>(score_letters.size() - 1))];
    return letters;
}

float level_of(char letter) {
    return static_cast<float>(letter >= 'a' ? letter - 'a' + 26 : letter - 'A');
}

void require_intact(bool intact) {
    if (!intact) {
        refuse(
            "data/scores.tsv or data/score_samples.tsv was changed after the run, so gene sets cannot be tested. Run "
            "again.");
    }
}

SavedScores load_samples(const Findings& findings) {
    const std::vector<SavedSampleRow>& samples = findings.saved_samples->rows;
    SavedScores saved;
    Condition& condition = saved.condition;
    for (const GroupSize& group : findings.record.groups) condition.levels.push_back(group.name);
    require_intact(!samples.empty() && condition.count() >= 2);
    const bool has_trait = !std::isnan(samples.front().trait);
    for (const SavedSampleRow& sample : samples) {
        const auto is_below = [](std::int64_t value, std::int64_t end) { return value >= 0 && value < end; };
        require_intact(is_below(sample.group, has_trait ? 2 : condition.count()) &&
                       is_below(sample.unit, std::ssize(samples)) && is_below(sample.stratum, std::ssize(samples)) &&
                       std::isfinite(sample.trait) == has_trait && sample.worth > 0 && sample.worth <= 1 &&
                       sample.freedom_share >= 0 && sample.freedom_share <= 1);
        condition.groups.push_back(static_cast<int>(sample.group));
        if (has_trait) condition.trait.push_back(sample.trait);
        saved.design.units.push_back(static_cast<int>(sample.unit));
        saved.design.strata.push_back(static_cast<int>(sample.stratum));
        saved.design.freedom_share = sample.freedom_share;
    }
    if (has_trait) condition = trait_condition({}, condition.trait);

    const Labelling labelling(condition);
    PooledScores& pooled = saved.pooled;
    pooled.groups = condition.groups;
    pooled.shares.setZero(std::ssize(samples), condition.count());
    pooled.effective.resize(condition.count());
    for (int row = 0; row < std::ssize(samples); ++row) {
        const int group = condition.groups[row];
        pooled.rows.push_back(row);
        pooled.shares(row, group) =
            static_cast<float>((has_trait ? labelling.weights[row] : 1) / std::ssize(labelling.rows[group]));
        pooled.effective[group] += samples[row].worth;
    }
    require_intact(std::ranges::min(pooled.effective) > 0);
    return saved;
}

}  // namespace

void save_scores(Findings& findings, const Cohort& cohort, const Groups& observed) {
    const PooledScores pooled = pool_groups(observed, most_saved_samples);
    std::vector<SavedScoresRow>& genes = findings.saved_scores.emplace().rows;
    genes.resize(cohort.genes.size());
    parallel_blocks(std::ssize(genes), 256, [&](Index begin, Index end) {
        for (Index gene = begin; gene < end; ++gene)
            genes[gene] = {cohort.genes[gene], as_letters(pooled.values.col(gene))};
    });
    const PooledDesign design = pooled_design(cohort, pooled);
    const std::vector<int> units = crossed(design.units, design.units), strata = crossed(design.strata, design.strata);
    std::vector<SavedSampleRow>& samples = findings.saved_samples.emplace().rows;
    for (std::size_t row = 0; row < pooled.rows.size(); ++row) {
        const int group = pooled.groups[row];
        const double trait =
            cohort.condition.is_trait() ? as_printed(cohort.condition.trait[pooled.rows[row]]) : missing;
        samples.push_back({group, trait, units[row], strata[row], as_printed(observed.each[group].worth),
                           as_printed(design.freedom_share)});
    }
}

SavedScores load_scores(const Findings& findings, const std::vector<Texts>& probes) {
    require_intact(findings.saved_scores && findings.saved_samples);
    SavedScores saved = load_samples(findings);
    std::unordered_map<std::string_view, std::string_view> letters_of;
    for (const SavedScoresRow& row : findings.saved_scores->rows) letters_of.emplace(row.gene, row.scores);
    Samples& values = saved.pooled.values;
    values.setZero(std::ssize(saved.pooled.rows), std::ssize(probes));
    for (Index gene = 0; gene < values.cols(); ++gene) {
        for (const std::string& probe : probes[gene]) {
            const std::string_view letters = letters_of[probe];
            require_intact(std::ssize(letters) == values.rows());
            for (Index row = 0; row < values.rows(); ++row) values(row, gene) += level_of(letters[row]);
        }
    }
    standardise_groups(saved.pooled);
    return saved;
}

}  // namespace rewired
