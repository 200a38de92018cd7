#include "methods/modules/contributions.hpp"

#include <cmath>

namespace rewired {

Coherence coherence_of(const PooledScores& pooled, const Module& module) {
    const auto samples = static_cast<float>(pooled.values.rows());
    const Eigen::VectorXf score = module_score(pooled.values, module);
    // The score's square, less each gene's product with itself, is the weighted sum of the products of all pairs.
    Eigen::VectorXf products = score.cwiseAbs2(), contributions = products;
    float total = 0, own = 0;
    for (std::size_t k = 0; k < module.genes.size(); ++k) {
        const auto gene = pooled.values.col(module.genes[k]);
        const float weight = module.weights[k];
        products -= weight * weight * gene.cwiseAbs2();
        contributions -= weight * gene.dot(score) / samples * gene.cwiseAbs2();
        total += std::abs(weight);
        own += weight * weight;
    }
    const float pairs = std::max(total * total - own, 1e-6F * own);
    Coherence coherence{products.mean() / pairs, {}, contributions / pairs};
    for (const auto& shares : pooled.shares.colwise()) coherence.in_groups.push_back(shares.dot(products) / pairs);
    return coherence;
}

Module as_module(const Samples& values, std::vector<int> genes) {
    constexpr int most_steps = 12;
    Module module{std::move(genes)};
    module.weights.assign(module.genes.size(), 1);
    Eigen::Map<Eigen::VectorXf> weights(module.weights.data(), std::ssize(module.weights));
    // Unequal, so that two halves of opposite sign cannot cancel from the start.
    weights = Eigen::VectorXf::LinSpaced(weights.size(), 1, 2).normalized();
    for (int step = 0; step < most_steps; ++step) {
        const Eigen::VectorXf score = module_score(values, module), before = weights;
        for (Index k = 0; k < weights.size(); ++k) weights[k] = values.col(module.genes[k]).dot(score);
        weights.normalize();
        if (weights.dot(before) > 0.999F) break;
    }
    return module;
}

}  // namespace rewired
