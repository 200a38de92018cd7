#include "analysis/modules/module_analysis.hpp"

#include <algorithm>
#include <cmath>

#include "base/progress.hpp"

namespace rewired {
namespace {

constexpr Index fewest_gene_permutations = 500;
constexpr Index most_gene_permutations = 2000;
/// The multiplications that the permutations of genes may take, where that is more than the fewest.
constexpr double affordable_work = 1e10;
/// Counting a permuted score takes as long as this many multiplications.
constexpr double work_of_counting = 100;

Index gene_permutations(const PermutationScheme& scheme, Index questions, const Options& options) {
    if (options.permutations == 0) return 0;
    const double each = static_cast<double>(questions) * (static_cast<double>(scheme.blocks()) + work_of_counting);
    const auto affordable = static_cast<Index>(affordable_work / each);
    return std::max<Index>(std::clamp(affordable, fewest_gene_permutations, most_gene_permutations),
                           *options.permutations);
}

}  // namespace

Samples spreads_of(const Groups& groups) {
    Samples spreads(groups.genes(), std::ssize(groups.each));
    for (Index k = 0; k < spreads.cols(); ++k) spreads.col(k) = groups.each[k].spread;
    return spreads;
}

std::vector<LevelEvidence> ModuleAnalysis::levels() const {
    std::vector<LevelEvidence> levels = {{0.3, coherence.top_scores},
                                         {0.1, couplings.top_scores},
                                         {0.1, genes.top_gene_scores},
                                         {0.1, genes.top_module_sums}};
    std::erase_if(levels, [](const LevelEvidence& level) { return level.statistics.size() < 2; });
    return levels;
}

PooledDesign pooled_design(const Cohort& cohort, const PooledScores& pooled) {
    const Design& design = cohort.design;
    PooledDesign kept{levels_of_rows(design.units, pooled.rows), levels_of_rows(design.strata, pooled.rows)};
    auto fitted = static_cast<double>(design.units.size());
    for (const Adjustment& adjustment : group_adjustments(design, observed_labelling(cohort)))
        fitted -= adjustment.freedom();
    // A donor's own mean moves with its cells.
    if (!design.clusters.empty())
        fitted -= static_cast<double>(std::ssize(level_sizes(design.clusters)) - cohort.condition.count());
    // Cells that were centred on their donor each count, and replicates of a donor count once.
    const std::size_t independent = design.clusters.empty()
                                        ? level_sizes(crossed(design.units, cohort.condition.values())).size()
                                        : design.units.size();
    const auto freedom = static_cast<double>(independent - level_sizes(design.strata).size());
    kept.freedom_share = freedom > fitted ? 1 - fitted / freedom : 0;
    return kept;
}

ModuleAnalysis analyse_modules(const Cohort& cohort, const Groups& observed, const Options& options) {
    show_progress("Testing modules", 0);
    ModuleAnalysis analysis{pool_groups(observed)};
    const PooledScores& pooled = analysis.pooled;
    const Modules& modules = analysis.modules = find_modules(pooled);
    if (!modules.each.empty()) {
        const PermutationScheme scheme(pooled, pooled_design(cohort, pooled), options.seed);
        analysis.permutations = gene_permutations(scheme, observed.genes() * (std::ssize(modules.each) + 1), options);
        const Relabellings relabellings(scheme, 0, analysis.permutations);
        const CommonScale scale(pooled, modules, spreads_of(observed));
        const ModuleProblem problem{pooled, modules,      scale,
                                    scheme, relabellings, module_scores(pooled.values, modules)};
        analysis.coherence = test_coherence(problem);
        analysis.couplings = test_couplings(problem);
        analysis.genes = test_genes_in_modules(problem, {analysis.coherence, analysis.couplings});
    }
    show_progress("Testing modules", 1);
    return analysis;
}

}  // namespace rewired
