#include "numeric/glasso/group_factor.hpp"

#include <cmath>
#include <numbers>

#include "base/progress.hpp"
#include "numeric/linalg/lapack.hpp"

namespace rewired {
namespace {

/// Multiplies by X'X, which is formed only where it is smaller than the group X.
class GroupProducts {
public:
    explicit GroupProducts(const Matrix& group) : group_(group) {
        if (group.rows() > group.cols()) gram_ = times_own_transpose(group.transpose());
    }

    Vector operator*(const Vector& weights) const {
        if (gram_.size() > 0) return gram_ * weights;
        return group_.transpose() * (group_ * weights);
    }

private:
    const Matrix& group_;
    Matrix gram_;
};

Vector first_loading(const Matrix& group, const GroupProducts& products) {
    if (group.rows() == 0) return Vector::Zero(group.cols());
    Vector loading = group.colwise().mean();
    if (loading.cwiseAbs().maxCoeff() > 1e-4) return loading;
    Index farthest = 0;
    group.rowwise().squaredNorm().maxCoeff(&farthest);
    loading = group.row(farthest);
    for (int power = 0; power < 100; ++power) loading = (products * loading).normalized();
    return loading;
}

}  // namespace

GroupFactor fit_group_factor(const Matrix& values, Index first_samples, Index steps) {
    // The noise of a gene that the factor explains entirely falls without end.
    constexpr double least_noise = 1e-8, settled = 1e-10;
    constexpr Index steps_between_checks = 5;
    const auto samples = static_cast<double>(values.rows());
    const std::array<Matrix, 2> groups = {values.topRows(first_samples),
                                          values.bottomRows(values.rows() - first_samples)};
    const std::array products = {GroupProducts(groups[0]), GroupProducts(groups[1])};
    const Vector squares = values.colwise().squaredNorm();
    GroupFactor factor{{first_loading(groups[0], products[0]), first_loading(groups[1], products[1])},
                       Vector::Ones(values.cols())};

    Vector weights, unexplained, covariances;
    double last_deviance = missing;
    for (Index step = 0; step < steps && !factor.converged; ++step) {
        check_cancelled();
        double deviance = 0;
        unexplained = squares;
        for (int group = 0; group < 2; ++group) {
            if (groups[group].rows() == 0) continue;
            Vector& loading = factor.loadings[group];
            weights = loading.cwiseQuotient(factor.noise);
            const double variance = 1 / (1 + loading.dot(weights)), count = groups[group].rows();
            covariances = variance * (products[group] * weights);
            const double score_squares = variance * weights.dot(covariances);
            deviance -= count * std::log(variance) + score_squares / variance;
            loading = covariances / (score_squares + count * variance);
            unexplained -= loading.cwiseProduct(covariances);
        }
        if (step % steps_between_checks == 0) {
            deviance += samples * (2 * std::numbers::pi * factor.noise).array().log().sum() +
                        squares.cwiseQuotient(factor.noise).sum();
            factor.converged = std::abs(deviance - last_deviance) <= settled * std::abs(deviance);
            last_deviance = deviance;
        }
        factor.noise = (squares.array() > 0).select((unexplained / samples).cwiseMax(least_noise), 1);
    }
    return factor;
}

}  // namespace rewired
