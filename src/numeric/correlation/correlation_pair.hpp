#pragma once

#include <memory>
#include <span>
#include <vector>

#include "numeric/kernels/column_kernels.hpp"
#include "numeric/matrix.hpp"

namespace rewired {

/// An entry of a sparse matrix. Lists of them are kept in the order of `by_position`.
struct Entry {
    int row = 0;
    int column = 0;
    double value = 0;
};

inline constexpr auto by_position = [](const Entry& a, const Entry& b) {
    return a.column != b.column ? a.column < b.column : a.row < b.row;
};

enum class Side { x, y };

/// A gene-by-gene matrix as `left * right' - *offset`, in single precision.
struct FactoredMatrix {
    Eigen::MatrixXf left, right;
    /// Symmetric, or null.
    const Eigen::MatrixXf* offset = nullptr;
    /// Empty, or a further offset on the diagonal.
    Eigen::VectorXf diagonal_offset{};
};

/// Two correlation matrices, Sx and Sy, as the estimators of their difference need them.
class CorrelationPair {
public:
    virtual ~CorrelationPair() = default;

    [[nodiscard]] virtual int genes() const = 0;

    [[nodiscard]] virtual Matrix block(Side side, std::span<const int> rows, std::span<const int> columns) const = 0;

    /// Sx D Sy, less Sx - Sy if `subtract_difference`. A low-rank pair gives it only where D is zero.
    [[nodiscard]] virtual FactoredMatrix sandwich(std::span<const Entry> d, bool subtract_difference) const = 0;

    /// For each gene, the weighted sum of its squared correlations with these genes.
    [[nodiscard]] virtual Vector weighted_squares(Side side, std::span<const WeightedColumn> genes) const = 0;

    [[nodiscard]] double at(Side side, int row, int column) const { return block(side, {&row, 1}, {&column, 1})(0, 0); }
};

std::unique_ptr<CorrelationPair> dense_correlation_pair(Matrix x, Matrix y);

/// Each matrix is (1 - shrinkage) Z'Z with its diagonal set to 1, for a Z from `correlation_factor`. Neither is ever
/// formed, so memory is linear in the genes.
std::unique_ptr<CorrelationPair> low_rank_correlation_pair(Matrix x_factor, Matrix y_factor, double shrinkage);

}  // namespace rewired
