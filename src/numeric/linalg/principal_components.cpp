#include "numeric/linalg/principal_components.hpp"

#include <cmath>

#include "base/progress.hpp"
#include "base/random.hpp"
#include "numeric/standardise.hpp"

namespace rewired {

PrincipalComponents principal_components(Samples values, int count) {
    constexpr int most_steps = 100;
    for (Index gene = 0; gene < values.cols(); ++gene) standardise_with_gaps(values.col(gene), 1);
    const float total = values.squaredNorm();
    PrincipalComponents components{Eigen::MatrixXf(values.rows(), count), Eigen::VectorXf(count)};
    Random random(0, "principal components");
    for (int component = 0; component < count; ++component) {
        Eigen::VectorXf loadings(values.cols());
        for (float& loading : loadings) loading = static_cast<float>(random.normal());
        Eigen::VectorXf scores = values * loadings.normalized();
        for (int step = 0; step < most_steps; ++step) {
            check_cancelled();
            const float previous = scores.squaredNorm();
            loadings = (values.transpose() * scores).normalized();
            scores.noalias() = values * loadings;
            if (scores.squaredNorm() <= previous * (1 + 1e-5F)) break;
        }
        components.scores.col(component) = scores * std::sqrt(static_cast<float>(values.rows()));
        components.variance_shares[component] = scores.squaredNorm() / total;
        values.noalias() -= scores * loadings.transpose();
    }
    return components;
}

}  // namespace rewired
