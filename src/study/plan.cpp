#include "study/plan.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace rewired {

std::vector<std::string> Plan::guesses() const {
    std::vector<std::string> said;
    for (const MatrixPlan& matrix : matrices) {
        if (matrix.scale == Scale::normalised_counts)
            said.push_back(matrix.origin + " holds normalised counts, which were turned back into counts.");
        if (matrix.are_counts()) {
            said.push_back(fmt::format("{} was taken as counts, and corrected for sequencing depth from its {}.",
                                       matrix.origin, count_of(matrix.genes, "gene")));
        }
        for (const double code : matrix.missing_codes) {
            said.push_back(fmt::format(
                "{}: {} lies far from all other values, so it was read as not measured. --scale continuous takes it "
                "as a value.",
                matrix.origin, code));
        }
        if (matrix.takes_logs) said.push_back(matrix.origin + " seems unlogged, so levels are compared as log2.");
        if (matrix.removes_overall_level) {
            said.push_back(fmt::format(
                "Most genes of {} rise and fall together, as with uneven depth, so each sample's overall level was "
                "removed.",
                matrix.origin));
        }
        if (matrix.missing_cells == 0) continue;
        said.push_back(fmt::format(
            "{}: {} in use{}. Each counts as the middle of its group, and as large a share of the gene is hidden in "
            "every other group{}.",
            matrix.origin, count_of(matrix.missing_cells, "missing cell"),
            matrix.zero_share > 0 ? ", with any in which a gene that is otherwise well expressed is off" : "",
            matrix.missing_are_low ? ": its lowest values, since cells seem to go missing by being low" : ""));
    }
    for (const auto& [column, levels] : covariates) {
        said.push_back(fmt::format("Adjusted for '{}' as {}.", column,
                                   levels == 0 ? "a number" : "a factor with " + count_of(levels, "level")));
    }
    return said;
}

std::string Plan::values_sentence() const {
    const bool counts = matrices.front().are_counts();
    std::vector<std::string> steps, adjusted;
    for (const CovariatePlan& covariate : covariates) adjusted.push_back(covariate.column);
    if (matrices.front().removes_overall_level) adjusted.emplace_back("the sample's overall level");
    if (depth != DepthUse::none) adjusted.emplace_back(counts ? "depth" : "the share of genes detected");
    if (removes_own_features) adjusted.emplace_back("the gene's own omics features");
    if (counts) steps.emplace_back("corrected for sequencing depth, thinned to equal coverage in the groups");
    if (centres_donors) steps.emplace_back("centred within each donor");
    if (!adjusted.empty()) steps.push_back("adjusted for " + examples(adjusted, adjusted.size()));
    if (!trait.empty()) steps.push_back(fmt::format("rid of smooth trends of its level and spread along {}", trait));
    steps.push_back(fmt::format("{} {}", normal_scores ? "turned into normal scores" : "standardised",
                                trait.empty() ? "within each group" : "on each side of the mean " + trait));
    return fmt::format("Each gene was {}.", examples(steps, steps.size()));
}

std::string Plan::permutation_sentence() const {
    return fmt::format("{} are exchangeable {}.", trait.empty() ? "Labels" : "The values of " + trait, permuting);
}

}  // namespace rewired
