#include "methods/catalog.hpp"
#include "methods/penalised/direct_difference.hpp"

namespace rewired {
namespace {

/// Kendall's matrix has full rank, so it must be held and decomposed whole. The other two follow from the samples.
void choose_ldgm_correlation(Options& options, const ProblemSize& size) {
    constexpr double most_kendall_genes = 5000;
    if (!options.correlation.empty() || size.genes <= most_kendall_genes) return;
    options.correlation = options.transform == "normal" ? "pearson" : "spearman";
}

void resolve_ldgm(Options& options) {
    if (options.correlation.empty()) options.correlation = "kendall";
    resolve_direct_difference(options);
}

}  // namespace

Method ldgm_method() {
    return {
        .name = "ldgm",
        .description =
            "The difference of the two groups' latent precision matrices was estimated directly from their "
            "correlation matrices by an L1-penalised quasi-likelihood (latent differential graphical "
            "model), and each edge was ranked by the penalty at which it enters.",
        .citation =
            "Tian D, Gu Q, Ma J (2016). Identifying gene regulatory network rewiring using latent differential "
            "graphical models. Nucleic Acids Research 44(17):e140.",
        .measure = "partial correlation",
        .memory = direct_difference_memory,
        .resolve = resolve_ldgm,
        .model = [](const Problem& problem) { return direct_difference_model(problem, {.symmetric = false}); },
        .resolve_by_size = choose_ldgm_correlation,
    };
}

}  // namespace rewired
