#include "methods/method.hpp"
#include "methods/penalised/direct_difference.hpp"

namespace rewired {
namespace {

/// Kendall's matrix has full rank, so it must be held and decomposed whole, for every subsample. The other two follow
/// from the samples.
void choose_ldgm_correlation(Options& options, const ProblemSize& size) {
    constexpr double most_kendall_genes = 2000;
    if (size.genes > most_kendall_genes)
        correlation_option.suggest(options, options.transform == "normal" ? "pearson" : "spearman");
}

}  // namespace

Method ldgm_method() {
    return {.name = "ldgm",
            .description =
                "The difference of the two groups' latent precision matrices was estimated directly from their "
                "correlation matrices by an L1-penalised quasi-likelihood (latent differential graphical "
                "model), and each edge was ranked by the penalty at which it enters.",
            .citation =
                "Tian D, Gu Q, Ma J (2016). Identifying gene regulatory network rewiring using latent differential "
                "graphical models. Nucleic Acids Research 44(17):e140.",
            .measure = "partial correlation",
            .options = direct_difference_options("kendall"),
            .memory = direct_difference_memory,
            .estimator = Penalised{[](const Problem& problem) {
                return direct_difference_model(problem, {.symmetric = false});
            }},
            .suit_size = choose_ldgm_correlation};
}

}  // namespace rewired
