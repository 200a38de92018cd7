#include "methods/modules/factors.hpp"

#include <cmath>

#include "base/progress.hpp"
#include "base/random.hpp"
#include "numeric/kernels/product.hpp"
#include "numeric/linalg/lapack.hpp"

namespace rewired {
namespace {

constexpr Index spare_directions = 12;
constexpr int power_steps = 6;
constexpr int most_rotations = 50;
/// Noise passes the edge by this many Tracy-Widom units once in a hundred studies.
constexpr double edge_margin = 2;

Samples times(MatrixView<float> left, MatrixView<float> right) {
    Samples product(left.rows, right.columns);
    multiply(product, left, right);
    return product;
}

SymmetricEigen eigen_of_products(const Samples& columns) {
    return symmetric_eigen(times_own_transpose(columns.transpose().cast<double>()));
}

/// An orthonormal basis of the columns, without the directions that are only rounding error.
Samples orthonormal_basis(const Samples& columns) {
    const SymmetricEigen eigen = eigen_of_products(columns);
    const Index rank = (eigen.values.array() > 1e-10 * eigen.values.maxCoeff()).count();
    const Vector scales = eigen.values.tail(rank).cwiseSqrt().cwiseInverse();
    return times(columns, Samples((eigen.vectors.rightCols(rank) * scales.asDiagonal()).cast<float>()));
}

/// Loadings on the leading components, largest first, by subspace iteration.
Samples leading_loadings(const Samples& values, Index count) {
    Random random(0, "modules");
    Samples loadings(values.cols(), count);
    for (float& entry : loadings.reshaped()) entry = static_cast<float>(random.uniform() - 0.5);
    for (int step = 0; step < power_steps; ++step) {
        check_cancelled();
        loadings = cross_products(values, orthonormal_basis(times(values, loadings)));
    }
    const Samples rotation = eigen_of_products(loadings).vectors.rowwise().reverse().cast<float>();
    return times(loadings, rotation) / std::sqrt(static_cast<float>(values.rows()));
}

/// The largest eigenvalue that independent genes with these variances would give: Chevet's bound, which for equal
/// variances is the Marchenko-Pastur edge.
double noise_edge(const Eigen::ArrayXd& variances, double freedom) {
    const double genes = variances.sum() / variances.maxCoeff(), width = std::sqrt(genes) + std::sqrt(freedom);
    const double unit = std::cbrt(1 / std::sqrt(genes) + 1 / std::sqrt(freedom)) / width;
    return variances.maxCoeff() * width * width / freedom * (1 + edge_margin * unit);
}

}  // namespace

Samples cross_products(const Samples& values, const Samples& columns) {
    // Turned, so that the product copies the narrow factor and reads the genes where they lie.
    Samples turned(columns.cols(), values.cols());
    const Samples rows = columns.transpose();
    parallel_blocks(values.cols(), 512, [&](Index begin, Index end) {
        multiply(turned.middleCols(begin, end - begin), rows, values.middleCols(begin, end - begin));
    });
    return turned.transpose();
}

Samples factor_loadings(const Samples& values, double freedom, int most) {
    const Samples loadings =
        leading_loadings(values, std::min({most + spare_directions, values.rows(), values.cols()}));
    Eigen::ArrayXd unexplained = values.colwise().squaredNorm().transpose().cast<double>() / values.rows();
    Index count = 0;
    for (; count < std::min<Index>(most, loadings.cols()); ++count) {
        const Eigen::ArrayXd explained = loadings.col(count).cast<double>().array().square();
        if (!(explained.sum() > noise_edge(unexplained, freedom - static_cast<double>(count)))) break;
        unexplained = (unexplained - explained).max(0);
    }
    return loadings.leftCols(count);
}

Samples varimax(const Samples& loadings) {
    Samples rotated = loadings;
    double criterion = 0;
    for (int step = 0; step < most_rotations && loadings.cols() > 1; ++step) {
        Samples gradient = rotated.array().square();
        gradient.rowwise() -= gradient.colwise().mean().eval();
        gradient.array() *= rotated.array();
        // The nearest rotation to the gradient is its polar factor.
        const Matrix pull = cross_products(loadings, gradient).cast<double>();
        const SymmetricEigen eigen = symmetric_eigen(pull.transpose() * pull);
        if (eigen.values[0] <= 1e-14 * eigen.values.maxCoeff()) break;
        const Vector sizes = eigen.values.cwiseSqrt();
        const Matrix rotation = pull * eigen.vectors * sizes.cwiseInverse().asDiagonal() * eigen.vectors.transpose();
        rotated = times(loadings, Samples(rotation.cast<float>()));
        if (sizes.sum() < criterion * (1 + 1e-5)) break;
        criterion = sizes.sum();
    }
    return rotated;
}

}  // namespace rewired
