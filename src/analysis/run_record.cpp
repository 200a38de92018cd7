#include "analysis/run_record.hpp"

#include <algorithm>

#include "rewired/run.hpp"

namespace rewired {

RunRecord record_of(const Cohort& cohort, const Options& options) {
    const Condition& condition = cohort.condition;
    RunRecord record{.version = std::string(version()),
                     .options = options,
                     .preparation = cohort.plan.values_sentence(),
                     .permuting = cohort.plan.permutation_sentence(),
                     .level = cohort.name,
                     .genes_set_aside = cohort.genes_set_aside,
                     .samples_set_aside = cohort.samples_set_aside,
                     .notes = cohort.notes};
    for (int group = 0; group < condition.count(); ++group)
        record.groups.push_back({condition.levels[group], group_size(cohort, group)});
    if (condition.count() == 2) {
        record.control_samples = record.groups[0].samples;
        record.case_samples = record.groups[1].samples;
    }
    record.options.case_group.clear();
    record.options.control_group.clear();
    if (condition.is_trait()) {
        const TraitSummary trait = trait_summary(condition);
        record.trait = {trait.low, trait.high};
    } else if (condition.count() == 2) {
        record.options.groups.clear();
        record.options.control_group = condition.levels[0];
        record.options.case_group = condition.levels[1];
    }
    if (!has_enough_splits(cohort, options.fdr)) record.too_few_splits = distinct_permutations(cohort);
    return record;
}

bool has_enough_splits(const Cohort& cohort, double fdr) {
    // A split and its mirror image give the same scores.
    return distinct_permutations(cohort) * fdr >= 2;
}

}  // namespace rewired
