#pragma once

#include "numeric/matrix.hpp"

namespace rewired {

/// How the pairs of samples are counted. Both ways give the same bytes.
enum class KendallCount {
    fastest,
    /// Time n^2 / 1000 for a pair of genes, and at most 32,767 samples.
    bit_planes,
    /// Time n log n.
    sorting
};

/// Kendall's tau-b between the columns of `values`, whose rows are samples. A constant column has 0 with all others.
/// Throws `InputError` for NaN or fewer than two samples.
Matrix kendall(const Matrix& values, KendallCount count = KendallCount::fastest);

}  // namespace rewired
