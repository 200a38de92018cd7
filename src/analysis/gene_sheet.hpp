#pragma once

#include "analysis/method_run.hpp"
#include "analysis/modules/module_analysis.hpp"
#include "results/findings.hpp"

namespace rewired {

/// The rows of genes.tsv, most rewired first. `modules` is null for a method without them.
Sheet<GeneRow> gene_sheet(const MethodRun& run, const Cohort& cohort, const Fit& fit, const ModuleAnalysis* modules,
                          const RunRecord& record);

}  // namespace rewired
