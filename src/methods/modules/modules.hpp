#pragma once

#include <vector>

#include "methods/modules/pooled_scores.hpp"

namespace rewired {

/// Genes that rise and fall together.
struct Module {
    /// Those that follow the score most closely come first.
    std::vector<int> genes;
    /// Of each gene in the score, which has mean square 1 over the pooled samples. Their sum is positive.
    std::vector<float> weights;
};

struct Modules {
    /// Largest first. No gene is in two.
    std::vector<Module> each;
    /// For each gene, its place in `each`, or -1.
    std::vector<int> module_of;
};

/// Starts from the principal components that stand out from noise, rotated by varimax, and then moves each gene to the
/// score that it follows best. The labels play no part, so the modules serve every permutation.
Modules find_modules(const PooledScores& pooled);

Eigen::VectorXf module_score(const Samples& values, const Module& module);

/// A column for each module.
Samples module_scores(const Samples& values, const Modules& modules);

/// A gene's correlation with a score less the gene's own share, from their covariance. The gene has variance 1.
float correlation_without_own_share(float covariance, float weight, float score_variance = 1);

}  // namespace rewired
