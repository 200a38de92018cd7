#pragma once

#include "inference/regulons.hpp"
#include "results/findings.hpp"
#include "study/cohort.hpp"

namespace rewired {

/// The regulators of the cohort's prior.
RegulonChanges analyse_regulons(const Cohort& cohort, const Groups& observed, const Options& options);

/// Their part of the error rate, as large as that of the edges.
inline constexpr double share_of_regulons = 0.4;

/// The clearest change first, with q-values that are floored at the record's global p-value.
Sheet<RegulonRow> regulon_sheet(const RegulonChanges& changes, const Cohort& cohort, const Groups& observed,
                                const RunRecord& record);

}  // namespace rewired
