#include "numeric/correlation/correlation_pair.hpp"

#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "numeric/linalg/lapack.hpp"

namespace rewired {
namespace {

class DensePair final : public CorrelationPair {
public:
    DensePair(Matrix x, Matrix y) : x_(std::move(x)), y_(std::move(y)), difference_((x_ - y_).cast<float>()) {}

    [[nodiscard]] int genes() const override { return static_cast<int>(x_.cols()); }

    [[nodiscard]] Matrix block(Side side, std::span<const int> rows, std::span<const int> columns) const override {
        Matrix part(rows.size(), columns.size());
        double* values = part.data();
        for (const int gene : columns) {
            const double* column = matrix(side).col(gene).data();
            for (const int row : rows) *values++ = column[row];
        }
        return part;
    }

    /// The left factor is Sx D and the right one Sy, each with only the columns in which D has entries.
    [[nodiscard]] FactoredMatrix sandwich(std::span<const Entry> d, bool subtract_difference) const override {
        std::vector<WeightedColumn> terms(d.size());
        std::vector<std::size_t> starts;
        for (std::size_t k = 0; k < d.size(); ++k) {
            terms[k] = {d[k].row, d[k].value};
            if (k == 0 || d[k].column != d[k - 1].column) starts.push_back(k);
        }
        const Index columns = std::ssize(starts);
        starts.push_back(d.size());
        FactoredMatrix product{Eigen::MatrixXf(genes(), columns), Eigen::MatrixXf(genes(), columns),
                               subtract_difference ? &difference_ : nullptr};
        parallel_blocks(columns, 128, [&](Index begin, Index end) {
            Vector sum(genes());
            for (Index k = begin; k < end; ++k) {
                sum_columns(x_, std::span(terms).subspan(starts[k], starts[k + 1] - starts[k]), sum.data());
                to_single(sum.data(), genes(), product.left.col(k).data());
                to_single(y_.col(d[starts[k]].column).data(), genes(), product.right.col(k).data());
            }
        });
        return product;
    }

    [[nodiscard]] Vector weighted_squares(Side side, std::span<const WeightedColumn> others) const override {
        Vector sums = Vector::Zero(genes());
        for (const auto& [other, weight] : others) sums += weight * matrix(side).col(other).cwiseAbs2();
        return sums;
    }

private:
    [[nodiscard]] const Matrix& matrix(Side side) const { return side == Side::x ? x_ : y_; }

    Matrix x_, y_;
    Eigen::MatrixXf difference_;
};

/// A matrix Z'Z + diag(ridge).
struct LowRank {
    Matrix z;
    /// Z' in single precision, for the checks.
    Eigen::MatrixXf transposed;
    Vector ridge;

    LowRank(Matrix factor, double shrinkage) : z(std::move(factor)) {
        z *= std::sqrt(1 - shrinkage);
        transposed = z.transpose().cast<float>();
        ridge = 1 - z.colwise().squaredNorm().transpose().array();
    }

    [[nodiscard]] Matrix columns(std::span<const int> genes) const {
        Matrix part(z.rows(), genes.size());
        for (Index k = 0; k < part.cols(); ++k) part.col(k) = z.col(genes[k]);
        return part;
    }
};

class LowRankPair final : public CorrelationPair {
public:
    LowRankPair(LowRank x, LowRank y) : x_(std::move(x)), y_(std::move(y)) {}

    [[nodiscard]] int genes() const override { return static_cast<int>(x_.z.cols()); }

    [[nodiscard]] Matrix block(Side side, std::span<const int> rows, std::span<const int> columns) const override {
        Matrix part = matrix(side).columns(rows).transpose() * matrix(side).columns(columns);
        for (Index column = 0; column < part.cols(); ++column) {
            const auto own = std::ranges::find(rows, columns[column]);
            if (own != rows.end()) part(own - rows.begin(), column) = 1;
        }
        return part;
    }

    /// With ridges Rx and Ry, it is Zx' [(Zx D Zy') Zy + Zx D Ry] + [Rx D Zy'] Zy wherever D is zero.
    [[nodiscard]] FactoredMatrix sandwich(std::span<const Entry> d, bool subtract_difference) const override {
        const Index nx = x_.z.rows(), ny = y_.z.rows();
        const float subtracted = subtract_difference ? 1 : 0;
        FactoredMatrix product{Eigen::MatrixXf(genes(), nx + ny), Eigen::MatrixXf(genes(), nx + ny)};
        product.left << x_.transposed, subtracted * y_.transposed;
        product.right << -subtracted * x_.transposed, y_.transposed;
        product.diagonal_offset = subtracted * (x_.ridge - y_.ridge).cast<float>();

        std::vector<int> columns;
        for (const Entry& entry : d) {
            if (columns.empty() || columns.back() != entry.column) columns.push_back(entry.column);
        }
        Matrix x_times_d = Matrix::Zero(nx, std::ssize(columns));
        Index k = 0;
        for (const auto& [row, column, value] : d) {
            if (columns[k] != column) ++k;
            x_times_d.col(k) += value * x_.z.col(row);
            product.left.row(row).tail(ny) += (value * x_.ridge[row] * y_.z.col(column)).cast<float>();
            product.right.row(column).head(nx) += (value * y_.ridge[column] * x_.z.col(row)).cast<float>();
        }
        const Matrix core = y_.columns(columns) * x_times_d.transpose();
        product.right.leftCols(nx).noalias() += y_.transposed * Eigen::MatrixXf(core.cast<float>());
        return product;
    }

    [[nodiscard]] Vector weighted_squares(Side side, std::span<const WeightedColumn> others) const override {
        const auto& [z, transposed, ridge] = matrix(side);
        Matrix weighted(z.rows(), others.size());
        for (Index k = 0; k < weighted.cols(); ++k)
            weighted.col(k) = std::sqrt(others[k].weight) * z.col(others[k].column);
        const Eigen::MatrixXf image = transposed * Eigen::MatrixXf(times_own_transpose(weighted).cast<float>());
        Eigen::VectorXf rounded = Eigen::VectorXf::Zero(genes());
        for (Index sample = 0; sample < z.rows(); ++sample)
            rounded += image.col(sample).cwiseProduct(transposed.col(sample));
        Vector sums = rounded.cast<double>().cwiseMax(0);
        for (const auto& [gene, weight] : others) sums[gene] += weight * (1 - std::pow(1 - ridge[gene], 2));
        return sums;
    }

private:
    [[nodiscard]] const LowRank& matrix(Side side) const { return side == Side::x ? x_ : y_; }

    LowRank x_, y_;
};

}  // namespace

std::unique_ptr<CorrelationPair> dense_correlation_pair(Matrix x, Matrix y) {
    return std::make_unique<DensePair>(std::move(x), std::move(y));
}

std::unique_ptr<CorrelationPair> low_rank_correlation_pair(Matrix x_factor, Matrix y_factor, double shrinkage) {
    return std::make_unique<LowRankPair>(LowRank(std::move(x_factor), shrinkage),
                                         LowRank(std::move(y_factor), shrinkage));
}

}  // namespace rewired
