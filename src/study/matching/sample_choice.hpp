#pragma once

#include <optional>
#include <string>
#include <vector>

#include "study/cohort.hpp"

namespace rewired {

/// A column of the sample table, with a cell for each sample of the analysis.
struct SampleColumn {
    std::string name;
    Texts cells;
};

/// The columns that the options name.
struct DesignColumns {
    std::string origin;
    std::vector<SampleColumn> covariates;
    std::optional<SampleColumn> paired;
    std::optional<SampleColumn> unit;
};

/// The samples for which one matrix of the study has values, sorted.
struct MeasuredSamples {
    std::string origin;
    std::vector<std::string> names;
};

/// Fills in the cohort's groups and samples: those of the two groups that every matrix has and whose design is known.
/// `names` are the samples of the table's rows.
DesignColumns choose_samples(const SampleTable& table, const std::vector<std::string>& names,
                             const std::vector<MeasuredSamples>& measured, const Options& options, Cohort& cohort);

}  // namespace rewired
