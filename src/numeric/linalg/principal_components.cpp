#include "numeric/linalg/principal_components.hpp"

#include <cmath>

#include "base/progress.hpp"
#include "base/random.hpp"

namespace rewired {
namespace {

void standardise_with_gaps(Eigen::Ref<Eigen::VectorXf> gene) {
    double sum = 0;
    double present = 0;
    for (const float value : gene) {
        if (std::isnan(value)) continue;
        sum += value;
        ++present;
    }
    double squares = 0;
    for (float& value : gene) {
        value = std::isnan(value) ? 0 : static_cast<float>(value - sum / present);
        squares += static_cast<double>(value) * value;
    }
    if (squares == 0) return;
    for (float& value : gene) value = static_cast<float>(value / std::sqrt(squares));
}

}  // namespace

PrincipalComponents principal_components(Samples values, int count) {
    constexpr int most_steps = 100;
    for (Index gene = 0; gene < values.cols(); ++gene) standardise_with_gaps(values.col(gene));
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
