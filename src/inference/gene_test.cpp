#include "inference/gene_test.hpp"

#include <algorithm>

#include "inference/q_values.hpp"

namespace rewired {
namespace {

/// Of the false genes. A gene with a selected edge lies far beyond chance, so the edges lose little by their small
/// part.
constexpr double share_of_modules = 0.85;

}  // namespace

GeneEvidence either_evidence(const GeneEvidence& modules, const GeneEvidence& edges) {
    GeneEvidence either = modules;
    const double edge_scale =
        modules.unit_score > 0 && edges.unit_score > 0 ? modules.unit_score / edges.unit_score : 1;
    for (std::size_t gene = 0; gene < either.scores.size(); ++gene) {
        either.scores[gene] = std::max(modules.scores[gene], edge_scale * edges.scores[gene]);
        either.p_values[gene] = std::min(1.0, 2 * std::min(modules.p_values[gene], edges.p_values[gene]));
        either.by_chance[gene] =
            std::min(modules.by_chance[gene] / share_of_modules, edges.by_chance[gene] / (1 - share_of_modules));
    }
    return either;
}

std::vector<double> gene_q_values(const GeneEvidence& evidence, double global_p) {
    std::vector<double> q_values = q_values_from_chance(evidence.by_chance);
    for (std::size_t gene = 0; gene < q_values.size(); ++gene)
        q_values[gene] = std::max({q_values[gene], evidence.p_values[gene], global_p});
    return q_values;
}

}  // namespace rewired
