#pragma once

#include <span>

#include "numeric/matrix.hpp"

namespace rewired {

struct WeightedColumn {
    int column = 0;
    double weight = 0;
};

/// Writes the weighted sum of these columns of `matrix` to `sum`, which has room for a column.
void sum_columns(const Eigen::Ref<const Matrix>& matrix, std::span<const WeightedColumn> terms, double* sum);
void sum_columns(const Eigen::Ref<const Eigen::MatrixXf>& matrix, std::span<const WeightedColumn> terms, float* sum);

/// Minimises b'Gb/2 + c'b + penalty |b|_1 by coordinate descent, until no step moves its own gradient by more than
/// `tolerance`. `gram` is G by columns, and `gradient` is Gb + c on entry and on return; each column, and the gradient,
/// is padded with finite numbers to `stride`, a multiple of 8. Returns false if `most_sweeps` were not enough.
bool descend_small_lasso(const double* gram, Index stride, std::span<WeightedColumn> coefficients, double* gradient,
                         double penalty, double tolerance, int most_sweeps);

/// Lists the positions where `a` differs from `b`, or from 0 if that is null, by more than `gap`; says how many.
Index list_gaps(const float* a, const float* b, Index count, float gap, int* positions);
Index list_gaps(const double* a, const double* b, Index count, double gap, int* positions);

void to_single(const double* from, Index count, float* to);

/// Copies `from` over `to`, and returns the largest change.
double overwrite(double* to, const double* from, Index count);

}  // namespace rewired
