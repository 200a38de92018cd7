#pragma once

#include "analysis/modules/module_analysis.hpp"
#include "results/findings.hpp"

namespace rewired {

/// Adds every table of the modules, selected at the record's rate and floored at its global p-value.
void add_module_sheets(Findings& findings, const ModuleAnalysis& analysis, const Cohort& cohort);

/// Selects modules, pairs and genes in modules at the record's rate.
void select_in_modules(Findings& findings);

}  // namespace rewired
