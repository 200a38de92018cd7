#include "inference/gene_set_test.hpp"

#include "inference/permutation_null.hpp"

namespace rewired {

double gene_set_p_value(const std::vector<GeneScores>& genes, const std::vector<std::size_t>& members) {
    double observed = 0;
    std::vector<double> permuted(genes.front().permuted.size());
    for (const std::size_t member : members) {
        const GeneScores& gene = genes[member];
        observed += gene.observed * gene.observed;
        for (std::size_t k = 0; k < permuted.size(); ++k) permuted[k] += gene.permuted[k] * gene.permuted[k];
    }
    return permutation_p_value(observed, permuted);
}

}  // namespace rewired
