#pragma once

#include "numeric/matrix.hpp"

namespace rewired {

/// `values' * columns` on the run's threads: a row for each gene.
Samples cross_products(const Samples& values, const Samples& columns);

/// Each standardised gene's correlation with the principal components, at most `most`, that lie above the
/// Marchenko-Pastur edge of what the earlier ones leave. `freedom` is the number of independent samples. Forms no
/// square matrix of genes or of samples.
Samples factor_loadings(const Samples& values, double freedom, int most);

/// Rotates loadings so that each gene loads on few factors.
Samples varimax(const Samples& loadings);

}  // namespace rewired
