#include "study/design/adjustment.hpp"

#include <algorithm>
#include <cmath>

#include "numeric/standardise.hpp"

namespace rewired {

std::vector<int> levels_of_rows(const std::vector<int>& levels, const std::vector<int>& rows) {
    std::vector<int> chosen;
    if (levels.empty()) return chosen;
    chosen.reserve(rows.size());
    for (const int row : rows) chosen.push_back(levels[row]);
    return chosen;
}

Adjustment::Adjustment(std::vector<int> levels, const Matrix& covariates)
    : levels_(std::move(levels)), basis_(covariates.rows(), covariates.cols()) {
    if (!levels_.empty()) {
        level_shares_.resize(std::ranges::max(levels_) + 1);
        for (const int level : levels_) ++level_shares_[level];
        means_ = static_cast<int>(std::ssize(level_shares_) - std::ranges::count(level_shares_, 0));
        for (double& share : level_shares_) share = 1 / std::max(share, 1.0);
    }
    Index rank = 0;
    for (Index column = 0; column < covariates.cols(); ++column) {
        Vector direction = covariates.col(column);
        project(direction, rank);
        if (const double norm = direction.norm(); norm > 0) basis_.col(rank++) = direction / norm;
    }
    basis_.conservativeResize(Eigen::NoChange, rank);
}

Adjustment::Adjustment(const std::vector<int>& levels, const Matrix& covariates, const std::vector<int>& rows)
    : Adjustment(levels_of_rows(levels, rows), covariates(rows, Eigen::indexing::all)) {}

void Adjustment::project(Vector& values, Index covariates) const {
    const double before = values.squaredNorm();
    if (levels_.empty()) {
        values.array() -= values.sum() / static_cast<double>(values.size());
    } else {
        std::vector<double> means(level_shares_.size());
        for (Index row = 0; row < values.size(); ++row) means[levels_[row]] += values[row];
        for (std::size_t level = 0; level < means.size(); ++level) means[level] *= level_shares_[level];
        for (Index row = 0; row < values.size(); ++row) values[row] -= means[levels_[row]];
    }
    for (Index column = 0; column < covariates; ++column) values -= basis_.col(column).dot(values) * basis_.col(column);
    if (values.squaredNorm() <= rounding_share * before) values.setZero();
}

void Adjustment::remove_from(Vector& values) const {
    if (!std::isnan(values.sum())) return project(values, basis_.cols());
    const std::vector<int> rows = observed_rows(values);
    const Adjustment of_observed(levels_, basis_, rows);
    Vector part = gather(values, rows);
    of_observed.project(part, of_observed.basis_.cols());
    scatter(part, rows, values);
}

Matrix Adjustment::residuals_of(Matrix columns) const {
    for (auto column : columns.colwise()) {
        Vector values = column;
        remove_from(values);
        column = values;
    }
    return columns;
}

Vector Adjustment::leverages() const {
    Vector leverages = basis_.rowwise().squaredNorm();
    for (Index row = 0; row < leverages.size(); ++row)
        leverages[row] += levels_.empty() ? 1.0 / leverages.size() : level_shares_[levels_[row]];
    return leverages;
}

Matrix indicators_of(const std::vector<int>& levels) {
    Matrix indicators = Matrix::Zero(std::ssize(levels), std::ranges::max(levels));
    for (Index row = 0; row < indicators.rows(); ++row) {
        if (levels[row] > 0) indicators(row, levels[row] - 1) = 1;
    }
    return indicators;
}

std::vector<int> observed_rows(const Vector& values) {
    std::vector<int> rows;
    for (int row = 0; row < values.size(); ++row) {
        if (!std::isnan(values[row])) rows.push_back(row);
    }
    return rows;
}

Matrix side_by_side(const Matrix& left, const Matrix& right) {
    Matrix both(left.rows(), left.cols() + right.cols());
    both << left, right;
    return both;
}

Vector gather(const Vector& values, const std::vector<int>& rows) {
    Vector part(std::ssize(rows));
    for (Index k = 0; k < part.size(); ++k) part[k] = values[rows[k]];
    return part;
}

void scatter(const Vector& part, const std::vector<int>& rows, Vector& values) {
    for (Index k = 0; k < part.size(); ++k) values[rows[k]] = part[k];
}

void scale_to_unit(Vector& values) {
    const double squares = values.squaredNorm();
    if (squares > 0) values *= std::sqrt(static_cast<double>(values.size()) / squares);
}

}  // namespace rewired
