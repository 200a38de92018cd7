#pragma once

#include <cmath>

#include "numeric/matrix.hpp"

namespace rewired {

/// From a swept matrix's entry for two variables, and its diagonal entries for each.
inline float squared_partial_after_sweep(float entry, float diagonal, float other_diagonal) {
    const float square = entry * entry, product = diagonal * other_diagonal;
    return square / std::max(product < 0 ? square - product : product, std::max(square, 1e-20F));
}

/// Least squares of variable 0 on a changing set of the others, by the sweep operator on their covariance matrix.
class Sweep {
public:
    /// Starts over with this many variables and no predictor. Write their covariances into the top left corner.
    Eigen::MatrixXf& reset(Index variables);

    /// Raises the diagonal a little, so that identical variables leave every pivot positive.
    void add_ridge(float ridge) { matrix_.diagonal().head(variables_).array() += ridge; }

    /// Adds a predictor, or removes it if it is one.
    void toggle(Index variable);

    [[nodiscard]] bool is_predictor(Index variable) const { return matrix_(variable, variable) < 0; }

    /// Of a variable that is no predictor.
    [[nodiscard]] float residual_variance(Index variable = 0) const { return matrix_(variable, variable); }

    /// Between this variable and variable 0, given all predictors but itself.
    [[nodiscard]] float squared_partial_correlation(Index variable) const {
        return squared_partial_after_sweep(matrix_(variable, 0), matrix_(variable, variable), matrix_(0, 0));
    }

    [[nodiscard]] float partial_correlation(Index variable) const {
        return std::copysign(std::sqrt(squared_partial_correlation(variable)), matrix_(variable, 0));
    }

private:
    Eigen::MatrixXf matrix_;
    Index variables_ = 0;
};

/// Small beside any real noise, and large beside the rounding of single precision.
inline constexpr float usual_ridge = 1e-3F;

}  // namespace rewired
