#pragma once

#include <vector>

#include "numeric/matrix.hpp"

// How values that are not counts are written down. A `glimpse` has some of the samples in rows and genes in columns.
namespace rewired {

/// 0 if the values are on a scale like that of logarithms. If their spread grows with their level, as in TPM and
/// intensities, the amount to add before the logarithm is taken.
double log_offset(const Matrix& glimpse);

/// log2(1 + value / offset), mirrored for the few values that a subtracted background leaves negative.
Vector logged(const Vector& values, double offset);

/// The values that stand for "not measured", such as 0 among intensities or -999: repeated, and far from all others.
std::vector<double> missing_codes(Matrix glimpse);

}  // namespace rewired
