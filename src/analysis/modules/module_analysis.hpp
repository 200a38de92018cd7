#pragma once

#include <vector>

#include "inference/global_test.hpp"
#include "inference/modules/genes_in_modules.hpp"
#include "study/cohort.hpp"

namespace rewired {

/// The modules of a cohort and all their tests. No q-value is yet floored at the global p-value.
struct ModuleAnalysis {
    PooledScores pooled;
    Modules modules;
    /// Without any, there are scores but no p-values or q-values.
    Index permutations = 0;
    ModuleChanges coherence{};
    ModuleChanges couplings{};
    GeneModuleTests genes{};

    /// What the modules add to the global test, in which the edges have the share `share_of_edges`.
    [[nodiscard]] std::vector<LevelEvidence> levels() const;
};

inline constexpr double share_of_edges = 0.4;

/// `options` are resolved.
ModuleAnalysis analyse_modules(const Cohort& cohort, const Groups& observed, const Options& options);

/// Each gene's `Group::spread`, in a column for each group.
Samples spreads_of(const Groups& groups);

/// How the cohort's design lets these of its samples be relabelled.
PooledDesign pooled_design(const Cohort& cohort, const PooledScores& pooled);

}  // namespace rewired
