#pragma once

#include <algorithm>
#include <type_traits>

#include "base/parallel.hpp"
#include "numeric/matrix.hpp"

// The matrix product of the hot loops. OpenBLAS chooses its kernels by the processor's model, so on one newer than
// itself it runs at half the speed or less; this chooses by the instructions. An entry is also summed in one order
// wherever it lies, so it does not depend on how a matrix is cut into tiles.
namespace rewired {

/// A matrix, a block of one, or the transpose of either. It must outlive the view.
template <typename Real>
struct MatrixView {
    template <typename Part>
    MatrixView(const Part& part)
        : data(part.data()),
          rows(part.rows()),
          columns(part.cols()),
          row_step(part.rowStride()),
          column_step(part.colStride()) {}

    const Real* data;
    Index rows, columns, row_step, column_step;
};

struct ProductOptions {
    double weight = 1;
    /// Adds to `out` in place of overwriting it.
    bool add = false;
    /// Only the entries from the diagonal down are needed. Some of the others are written too.
    bool lower = false;
};

/// `out = weight * left * right`, on one thread.
void multiply(Eigen::Ref<Eigen::MatrixXf> out, MatrixView<float> left, MatrixView<float> right,
              const ProductOptions& options = {});
void multiply(Eigen::Ref<Matrix> out, MatrixView<double> left, MatrixView<double> right,
              const ProductOptions& options = {});

/// The same for the lower triangle of a square product, on the run's threads.
template <typename Square>
void multiply_lower(Square&& out, MatrixView<typename std::decay_t<Square>::Scalar> left,
                    MatrixView<typename std::decay_t<Square>::Scalar> right, ProductOptions options = {}) {
    constexpr Index side = 384;
    const Index size = out.rows(), tiles = (size + side - 1) / side;
    parallel_for(tiles * tiles, [&](Index tile) {
        const Index row = tile % tiles * side, column = tile / tiles * side;
        if (row < column) return;
        auto upper = left, beside = right;
        upper.data += row * left.row_step;
        upper.rows = std::min(side, size - row);
        beside.data += column * right.column_step;
        beside.columns = std::min(side, size - column);
        multiply(out.block(row, column, upper.rows, beside.columns), upper, beside,
                 {options.weight, options.add, row == column});
    });
}

}  // namespace rewired
