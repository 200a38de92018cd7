#include "study/cohort.hpp"

#include <algorithm>
#include <set>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "study/matching/sample_choice.hpp"
#include "study/omics/omics.hpp"
#include "study/preparation.hpp"

namespace rewired {
namespace {

/// Copy numbers are whole too, but small.
std::string_view omics_scale(const Expression& features) {
    constexpr double most_copies = 100;
    return std::ranges::any_of(features.values, [](double value) { return value > most_copies; })
               ? std::string_view("auto")
               : Measurements::as_given;
}

/// The platforms of expression, then the omics layers.
std::vector<Measurements> take_matrices(Study& study, const Options& options) {
    std::vector<Measurements> matrices;
    matrices.emplace_back(std::move(study.expression), options.scale);
    for (Expression& platform : study.platforms) matrices.emplace_back(std::move(platform), options.scale);
    std::set<std::string> names = {expression_layer};
    for (OmicsLayer& layer : study.omics) {
        const std::string name = omics_role(layer.name).name;
        if (!names.insert(name).second) refuse("two layers are named '{}'. Give --omics another name", name);
        const std::string_view scale = omics_scale(layer.features);
        matrices.emplace_back(std::move(layer.features), scale);
    }
    return matrices;
}

/// What is in no comparison has no say in how the rest is read.
void settle_matrices(std::vector<Measurements>& matrices, std::vector<ChosenSamples>& comparisons) {
    std::vector<std::string> samples, notes;
    for (const ChosenSamples& chosen : comparisons) {
        if (chosen.obstacle.empty())
            samples.insert(samples.end(), chosen.comparison.samples.begin(), chosen.comparison.samples.end());
    }
    if (samples.empty()) return;
    std::ranges::sort(samples);
    for (Measurements& matrix : matrices) matrix.settle(samples, notes);
    for (ChosenSamples& chosen : comparisons)
        chosen.remarks.notes.insert(chosen.remarks.notes.end(), notes.begin(), notes.end());
}

/// Says in every cohort which levels of --within were skipped, and why.
void record_skipped(const std::vector<SetAside>& skipped, const std::string& column, std::vector<Cohort>& cohorts) {
    constexpr std::size_t most_explained = 20;
    if (cohorts.empty()) {
        refuse("no level of '{}' can be compared. In '{}', {}", column, skipped[0].names[0], skipped[0].reason);
    }
    for (Cohort& cohort : cohorts) {
        cohort.levels_set_aside = skipped;
        for (const auto& [reason, levels] : std::span(skipped).first(std::min(most_explained, skipped.size())))
            cohort.notes.push_back(fmt::format("Skipped {} of '{}': {}.", examples(levels), column, reason));
    }
}

std::vector<Cohort> make_cohorts(Study study, const Options& options, Extent extent) {
    const std::vector<std::string> all_samples = study.expression.samples;
    std::vector<Measurements> matrices = take_matrices(study, options);
    std::vector<MeasuredSamples> measured(matrices.size());
    std::ranges::transform(matrices, measured.begin(), [](const Measurements& matrix) {
        return MeasuredSamples{matrix.origin(), matrix.measured_samples()};
    });
    std::vector<Cohort> cohorts;
    std::vector<SetAside> skipped;
    std::vector<ChosenSamples> comparisons = choose_samples(study.samples, all_samples, measured, options, study.notes);
    settle_matrices(matrices, comparisons);
    for (ChosenSamples& chosen : comparisons) {
        Cohort cohort{std::move(chosen.comparison), {}, {}, std::move(chosen.remarks)};
        try {
            if (!chosen.obstacle.empty()) throw InputError(chosen.obstacle);
            prepare_cohort(matrices, study, chosen.columns, options, extent, cohort);
        } catch (const InputError& error) {
            if (options.within.empty()) throw;
            set_aside(skipped, error.what(), {cohort.name});
            continue;
        }
        cohorts.push_back(std::move(cohort));
    }
    record_skipped(skipped, options.within, cohorts);
    return cohorts;
}

}  // namespace

std::vector<Cohort> assemble_cohorts(Study study, const Options& options, bool may_sum) {
    return make_cohorts(std::move(study), options, may_sum ? Extent::values_or_sums : Extent::values);
}

std::vector<Cohort> plan_cohorts(Study study, const Options& options) {
    return make_cohorts(std::move(study), options, Extent::plan);
}

}  // namespace rewired
