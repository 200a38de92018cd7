#pragma once

#include <string>
#include <vector>

#include "analysis/method_run.hpp"
#include "results/findings.hpp"

namespace rewired {

/// One comparison of a job, and each method's share of the work on it. The runs refer to the cohort, so it stays where
/// it is made.
struct ComparisonRun {
    Cohort cohort;
    std::vector<MethodRun> runs;

    ComparisonRun(Cohort prepared, const Options& options);
    ComparisonRun(const ComparisonRun&) = delete;
    ComparisonRun& operator=(const ComparisonRun&) = delete;

    /// Equal for two comparisons exactly when their tasks can stand in for each other.
    [[nodiscard]] std::string task_facts() const;

    /// Fits the real groups and judges them against the tasks, which must all have been absorbed.
    [[nodiscard]] Findings finish(const std::vector<GeneSet>& gene_sets) const;
};

/// Each option's value as `set_option` takes it, in the order of `option_descriptions`.
using OptionWords = std::vector<std::vector<std::string>>;
OptionWords words_of_options(const Options& options);
Options options_from(const OptionWords& words);

}  // namespace rewired
