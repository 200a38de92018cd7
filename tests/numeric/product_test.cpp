#include "numeric/kernels/product.hpp"

#include <gtest/gtest.h>

#include "support/reference.hpp"
#include "support/vector_targets.hpp"

namespace rewired {
namespace {

/// The product goes into the middle of a larger matrix, whose border must stay as it was.
template <typename Real>
void expect_plain_product(Index rows, Index depth, Index columns, double tolerance) {
    using Part = Eigen::MatrixX<Real>;
    const Matrix left = test::normal_matrix(rows, depth, 1), right = test::normal_matrix(depth, columns, 2);
    const Part a_by_rows = left.transpose().cast<Real>(), b_by_rows = right.transpose().cast<Real>();
    const Part a = a_by_rows.transpose(), b = b_by_rows.transpose();
    Matrix expected = Matrix::Ones(rows + 2, columns + 2);
    Part out = expected.cast<Real>();
    multiply(out.block(1, 1, rows, columns), a, b_by_rows.transpose(), {.weight = 3});
    multiply(out.block(1, 1, rows, columns), a_by_rows.transpose(), b, {.weight = -1, .add = true});
    expected.block(1, 1, rows, columns) = 2 * left.lazyProduct(right);
    EXPECT_LT(test::largest_difference(Matrix(out.template cast<double>()), expected), tolerance)
        << rows << " " << depth << " " << columns;
}

}  // namespace

TEST(Product, MatchesThePlainSumAtEveryEdgeOfATile) {
    test::on_every_vector_target([] {
        for (const Index rows : {1, 7, 16, 17, 40, 64, 83}) {
            for (const auto& [depth, columns] : {std::pair(0, 2), {1, 1}, {9, 6}, {161, 7}, {330, 13}}) {
                expect_plain_product<float>(rows, depth, columns, 1e-3);
                expect_plain_product<double>(rows, depth, columns, 1e-11);
            }
        }
    });
}

TEST(Product, GivesTheSameBitsInTilesOfTheLowerTriangle) {
    const Samples values = test::normal_matrix(170, 401, 1).cast<float>();
    Eigen::MatrixXf whole(401, 401), lower = Eigen::MatrixXf::Zero(401, 401);
    multiply(whole, values.transpose(), values);
    multiply_lower(lower, values.transpose(), values);
    EXPECT_TRUE(Eigen::MatrixXf(lower.selfadjointView<Eigen::Lower>()) == whole);
}

}  // namespace rewired
