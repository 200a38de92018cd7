#pragma once

#include "numeric/matrix.hpp"

namespace rewired {

struct PrincipalComponents {
    /// A row for each sample and a column for each component.
    Eigen::MatrixXf scores;
    Eigen::VectorXf variance_shares;
};

/// The leading components of the standardised genes, by power iteration. A missing cell counts as its gene's mean.
PrincipalComponents principal_components(Samples values, int count);

}  // namespace rewired
