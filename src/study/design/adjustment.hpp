#pragma once

#include <cmath>
#include <vector>

#include "numeric/matrix.hpp"

namespace rewired {

/// Removes by least squares a mean for each level of a factor, and the effects of covariates.
class Adjustment {
public:
    /// `levels` numbers each row's level from 0, and is empty for a single level. Redundant covariates are ignored.
    Adjustment(std::vector<int> levels, const Matrix& covariates);
    /// For values that hold only these rows.
    Adjustment(const std::vector<int>& levels, const Matrix& covariates, const std::vector<int>& rows);

    /// Leaves the residuals, or zeros where they are only rounding error. Missing cells take no part and stay missing.
    void remove_from(Vector& values) const;
    [[nodiscard]] Matrix residuals_of(Matrix columns) const;

    /// How many terms are removed beside one mean, not counting redundant ones.
    [[nodiscard]] int terms() const { return static_cast<int>(basis_.rows()) - 1 - freedom(); }
    [[nodiscard]] bool only_centres() const { return levels_.empty() && basis_.cols() == 0; }
    /// The degrees of freedom of the residuals.
    [[nodiscard]] int freedom() const { return static_cast<int>(basis_.rows() - basis_.cols()) - means_; }
    /// How much of each row's own value is in its fitted one.
    [[nodiscard]] Vector leverages() const;

private:
    void project(Vector& values, Index covariates) const;

    std::vector<int> levels_;
    /// One over each level's size.
    std::vector<double> level_shares_;
    int means_ = 1;
    /// Orthonormal, and centred in each level.
    Matrix basis_;
};

/// The level of each of these rows; empty if `levels` is.
std::vector<int> levels_of_rows(const std::vector<int>& levels, const std::vector<int>& rows);

/// The values of these rows that are not missing.
template <typename Values>
std::vector<double> known_values(const Values& values, const std::vector<int>& rows) {
    std::vector<double> known;
    for (const int row : rows) {
        if (!std::isnan(values[row])) known.push_back(values[row]);
    }
    return known;
}

/// The row of `others` that stands where the `k`th of `count` rows stands among its own.
inline int at_same_quantile(std::size_t k, std::size_t count, const std::vector<int>& others) {
    return others[(2 * k + 1) * others.size() / (2 * count)];
}

/// The rows that are not missing.
std::vector<int> observed_rows(const Vector& values);

/// A column for each level but the first.
Matrix indicators_of(const std::vector<int>& levels);

Matrix side_by_side(const Matrix& left, const Matrix& right);

Vector gather(const Vector& values, const std::vector<int>& rows);
void scatter(const Vector& part, const std::vector<int>& rows, Vector& values);

/// Scales centred values to a mean square of 1, unless all are zero.
void scale_to_unit(Vector& values);

}  // namespace rewired
