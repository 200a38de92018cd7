#include "rewired/confirm.hpp"

#include <algorithm>

#include "analysis/designs/retest.hpp"
#include "analysis/run_record.hpp"
#include "base/fail.hpp"
#include "base/progress.hpp"
#include "base/text.hpp"

namespace rewired {
namespace {

/// The option that asks for the same kind of comparison.
std::string_view design_option(const RunRecord& record) {
    if (record.trait) return "--trait";
    return record.groups.size() > 2 ? "--groups" : "--case and --control";
}

void check_same_design(const RunRecord& first, const RunRecord& second) {
    const bool names_its_groups = first.groups.size() > 2;
    if (first.trait.has_value() != second.trait.has_value() || (!names_its_groups && second.groups.size() > 2)) {
        refuse("The first study was compared with {}, and the second with {}. Compare both in the same way.",
               design_option(first), design_option(second));
    }
    if (names_its_groups || first.trait) return;
    if (lower_case(first.groups[0].name) == lower_case(second.groups[1].name) ||
        lower_case(first.groups[1].name) == lower_case(second.groups[0].name)) {
        refuse(
            "The first study compared {} with {}, but the second compares {} with {}, so every change would point the "
            "other way. Swap --case and --control.",
            first.groups[1].name, first.groups[0].name, second.groups[1].name, second.groups[0].name);
    }
}

}  // namespace

Results confirm(const Results& first, Study second, const Options& options) {
    validate(options);
    if (first.record.kind != ResultsKind::comparison || !options.within.empty())
        refuse(
            "Findings are confirmed one comparison at a time. Name the results of one run, or of one level of "
            "--within, and give only that level's samples.");
    const Findings origin = findings_of(first);
    const std::vector<Finding> findings = selected_findings(origin);
    if (findings.empty())
        refuse(
            "The first study selected nothing, so there is nothing to confirm. `rewired report --fdr` can select "
            "more.");

    std::vector<InputFile> inputs = std::move(second.inputs);
    const std::vector<Cohort> cohorts = assemble_cohorts(std::move(second), options);
    const Cohort& cohort = cohorts.front();
    std::ranges::for_each(cohort.notes, announce);
    Findings confirmation{record_of(cohort, options)};
    RunRecord& record = confirmation.record;
    check_same_design(origin.record, record);
    record.kind = ResultsKind::confirmation;
    record.inputs = std::move(inputs);
    record.measure = "correlation";
    record.method_description =
        "Each finding of the first study was tested by permutation for a change of correlation in the same direction, "
        "with the first study's weights in each module, and the p-values were adjusted by the method of Benjamini and "
        "Hochberg.";
    if (origin.record.measure != record.measure)
        record.notes.push_back(fmt::format("The first study measured a {}. Its edges were tested as correlations.",
                                           origin.record.measure));

    const std::vector<Retest> retests = retest(origin, findings, cohort, observed_groups(cohort), options.seed);
    const Symbols symbols(origin);
    if (std::ranges::none_of(retests, [](const Retest& each) { return each.obstacle.empty(); })) {
        refuse(
            "No finding can be tested in the second study, whose genes have names such as {}: {}. Give both runs an "
            "--annotation if they name genes differently.",
            examples(cohort.genes, 3), retests.front().obstacle);
    }
    const Numbers q_values = retest_q_values(retests);
    std::vector<ConfirmationRow>& rows = confirmation.confirmation.emplace().rows;
    for (std::size_t k = 0; k < findings.size(); ++k) {
        const Finding& finding = findings[k];
        const auto [first_symbol, second_symbol] = names_for_people(finding, origin, symbols);
        rows.push_back({.kind = finding.kind,
                        .first = finding.first,
                        .second = {finding.second},
                        .difference = finding.difference,
                        .new_difference = retests[k].difference,
                        .p_value = retests[k].p_value,
                        .q_value = as_printed(q_values[k]),
                        .holds = as_printed(q_values[k]) <= options.fdr,
                        .untested = {retests[k].obstacle},
                        .first_symbol = first_symbol,
                        .second_symbol = {second_symbol}});
    }
    return results_of(std::move(confirmation));
}

}  // namespace rewired
