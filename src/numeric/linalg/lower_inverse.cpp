#include "numeric/linalg/lower_inverse.hpp"

#include <cmath>
#include <utility>

#include "numeric/kernels/product.hpp"
#include "numeric/linalg/lapack.hpp"

// LAPACK's dpotrf and dpotri spend most of their time in triangular kernels. Here nearly all the work is products,
// which takes a third off a whole run of pnjgl on 500 genes.
namespace rewired {
namespace {

using SquarePart = Eigen::Ref<Matrix>;

constexpr Index smallest_part = 8;
constexpr ProductOptions subtract_from_lower{.weight = -1, .add = true, .lower = true};

/// Gauss-Jordan elimination, which needs no pivoting where it succeeds.
bool invert_small_part(SquarePart part, double& log_determinant) {
    using Tile = Eigen::Matrix<double, smallest_part, smallest_part>;
    const Index size = part.rows();
    Tile tile = Tile::Zero();
    tile.topLeftCorner(size, size) = part.selfadjointView<Eigen::Lower>();
    double determinant = 1;
    for (Index k = 0; k < size; ++k) {
        const double pivot = std::exchange(tile(k, k), -1);
        if (!(pivot > 0)) return false;
        determinant *= pivot;
        tile.col(k) *= -1 / pivot;
        for (Index column = 0; column < size; ++column) {
            if (column == k) continue;
            const double factor = std::exchange(tile(k, column), 0);
            tile.col(column) += factor * tile.col(k);
        }
    }
    part = tile.topLeftCorner(size, size);
    log_determinant += std::log(determinant);
    return true;
}

/// Through the Schur complement of the first half.
bool invert_part(SquarePart part, double& log_determinant) {
    const Index size = part.rows();
    if (size <= smallest_part) return invert_small_part(part, log_determinant);
    const Index head = (size / 2 + smallest_part - 1) / smallest_part * smallest_part, tail = size - head;
    const SquarePart first = part.topLeftCorner(head, head), second = part.bottomRightCorner(tail, tail);
    const SquarePart below = part.bottomLeftCorner(tail, head), above = part.topRightCorner(head, tail);
    if (!invert_part(first, log_determinant)) return false;
    mirror_lower_triangle(first);
    multiply(above, first, below.transpose());
    multiply(second, below, above, subtract_from_lower);
    if (!invert_part(second, log_determinant)) return false;
    mirror_lower_triangle(second);
    multiply(below, second, above.transpose(), {.weight = -1});
    multiply(first, above, below, subtract_from_lower);
    return true;
}

}  // namespace

std::optional<double> invert_lower(Matrix& symmetric) {
    double log_determinant = 0;
    if (!invert_part(symmetric, log_determinant) || !std::isfinite(log_determinant)) return std::nullopt;
    return log_determinant;
}

}  // namespace rewired
