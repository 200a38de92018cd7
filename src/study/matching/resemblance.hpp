#pragma once

#include <vector>

#include "study/prepare/layer.hpp"

namespace rewired {

/// How alike the samples are, once their groups, donors and covariates are taken out. It looks at a bounded number of
/// samples and of the matrix's genes, whichever genes are analysed.
struct Resemblance {
    /// The samples looked at. All else is in their order.
    std::vector<int> rows;
    std::vector<int> groups;
    Index genes = 0;
    /// Each sample's mean squared z-score.
    Vector extremity;
    /// How many of the genes each sample has above their floors.
    Eigen::VectorXi detected;
    /// The correlation of each two samples over the genes. It is 0 for two of one unit.
    Eigen::MatrixXf correlations;
    /// Each sample's nearest in its own group, judged on half of the genes.
    std::vector<int> nearest;
    /// Their correlation on the other half, less the leading components, which hold the programmes that the genes
    /// share. What is left is each gene's own noise, so this is about 0 for independent samples of any kind.
    /// The same for its nearest in other groups is subtracted: what ignores the groups is in every permutation too.
    Vector shared_noise;
};

Resemblance measure_resemblance(const Layer& layer, const Setting& setting);

}  // namespace rewired
