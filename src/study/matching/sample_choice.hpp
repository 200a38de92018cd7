#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rewired/options.hpp"
#include "rewired/study.hpp"
#include "study/comparison.hpp"
#include "study/design/covariates.hpp"
#include "study/remarks.hpp"

namespace rewired {

/// The samples for which one matrix of the study has values, sorted.
struct MeasuredSamples {
    std::string origin;
    std::vector<std::string> names;
};

struct ChosenSamples {
    Comparison comparison;
    DesignColumns columns;
    Remarks remarks;
    /// Empty, or why these samples cannot be compared.
    std::string obstacle;
};

/// One comparison, or one for each level of --within. Each has the samples whose condition and design are known and
/// that every matrix has. `names` are the samples of the table's rows, and `notes` begin the notes of each.
std::vector<ChosenSamples> choose_samples(const SampleTable& table, const std::vector<std::string>& names,
                                          const std::vector<MeasuredSamples>& measured, const Options& options,
                                          std::vector<std::string> notes);

}  // namespace rewired
