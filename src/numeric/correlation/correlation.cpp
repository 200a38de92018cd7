#include "numeric/correlation/correlation.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "numeric/correlation/kendall.hpp"
#include "numeric/linalg/lapack.hpp"
#include "numeric/standardise.hpp"

namespace rewired {
namespace {

Matrix latent_correlation(const Matrix& values) {
    Matrix latent = kendall(values);
    parallel_for(latent.cols(), [&](Index gene) {
        for (double& tau : latent.col(gene).tail(latent.rows() - gene - 1)) tau = std::sin(std::numbers::pi / 2 * tau);
    });
    mirror_lower_triangle(latent);
    return latent;
}

}  // namespace

CorrelationKind correlation_kind(std::string_view name) {
    if (name == "pearson") return CorrelationKind::pearson;
    if (name == "spearman") return CorrelationKind::spearman;
    if (name == "kendall") return CorrelationKind::kendall;
    refuse("'{}' is not a correlation. Use pearson, spearman or kendall.", name);
}

Matrix correlation_factor(Matrix values, CorrelationKind kind) {
    if (values.rows() < 2) refuse("A correlation needs at least two samples (rows), but there are {}.", values.rows());
    if (!values.allFinite()) refuse("A correlation needs finite values. Remove the others or fill them in.");
    parallel_for(values.cols(), [&](Index gene) {
        auto column = values.col(gene);
        if (kind == CorrelationKind::spearman) replace_by_mid_ranks(column);
        const double least = column.minCoeff(), most = column.maxCoeff();
        if (least == most) {
            column.setZero();
            return;
        }
        column /= std::max(-least, most);  // So that no square overflows.
        column.array() -= column.mean();
        column.normalize();
    });
    return values;
}

Matrix correlation_matrix(const Matrix& values, CorrelationKind kind) {
    if (kind == CorrelationKind::kendall) return latent_correlation(values);
    Matrix correlation = times_own_transpose(correlation_factor(values, kind).transpose());
    correlation.diagonal().setOnes();
    return correlation;
}

Matrix correlation_matrix(const Samples& values, CorrelationKind kind) {
    return correlation_matrix(Matrix(values.cast<double>()), kind);
}

Matrix correlation_matrix(const Samples& values, const CorrelationOptions& options) {
    Matrix correlation = correlation_matrix(values, options.kind);
    if (options.repair && options.kind == CorrelationKind::kendall) repair_correlation(correlation);
    shrink_correlation(correlation, options.shrinkage);
    return correlation;
}

void repair_correlation(Matrix& correlation) {
    if (cholesky(correlation)) return;
    // The result is a product of a factor with itself, so it is positive semidefinite at either precision.
    Matrix factor = positive_factor(std::move(correlation));
    const Vector lengths = factor.rowwise().norm();
    factor.array().colwise() /= lengths.array();
    correlation = times_own_transpose(factor);
    correlation.diagonal().setOnes();
}

void shrink_correlation(Matrix& correlation, double shrinkage) {
    correlation *= 1 - shrinkage;
    correlation.diagonal().array() += shrinkage;
}

void require_symmetric(const Matrix& matrix, std::string_view name) {
    if (matrix.rows() != matrix.cols()) refuse("{} must be square, not {} by {}.", name, matrix.rows(), matrix.cols());
    constexpr Index band = 32;
    for (Index first = 0; first < matrix.rows(); first += band) {
        for (Index column = first; column < matrix.cols(); ++column) {
            for (Index row = first; row < std::min(first + band, column + 1); ++row) {
                const double upper = matrix(row, column), lower = matrix(column, row);
                if (!std::isfinite(upper + lower) || std::abs(upper - lower) > 1e-7 * (1 + std::abs(upper))) {
                    refuse("{} must be finite and symmetric, but row {}, column {} holds {} and its mirror {}.", name,
                           row + 1, column + 1, upper, lower);
                }
            }
        }
    }
    for (Index k = 0; k < matrix.rows(); ++k) {
        if (matrix(k, k) <= 0) refuse("{} needs a positive diagonal, but entry {} is {}.", name, k + 1, matrix(k, k));
    }
}

}  // namespace rewired
