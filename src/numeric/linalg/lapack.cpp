#include "numeric/linalg/lapack.hpp"

#include <algorithm>
#include <cmath>
#include <complex>
#include <stdexcept>
#include <type_traits>
#include <vector>

#include "base/fail.hpp"
#include "numeric/kernels/product.hpp"

// Without these, the header brings in C's complex numbers and their macro `I`.
#define lapack_complex_float std::complex<float>
#define lapack_complex_double std::complex<double>
#include <lapack.h>

namespace rewired {
namespace {

/// The matrix becomes its eigenvectors.
template <typename Real>
Eigen::VectorX<Real> decompose_in_place(Eigen::MatrixX<Real>& matrix) {
    // The workspace of 2 n^2 numbers is counted in 32 bits.
    constexpr Index most = 32000;
    if (matrix.rows() > most) {
        refuse("This step decomposes a matrix of {} genes, and the limit is {}. Use fewer, as with --top-variable.",
               matrix.rows(), most);
    }
    const int size = static_cast<int>(matrix.rows());
    Eigen::VectorX<Real> values(size);
    if (size == 0) return values;
    // LAPACK's documented need, and room for its blocked steps.
    const int work_size = 1 + 70 * size + 2 * size * size + 8192, integer_work_size = 3 + 5 * size;
    Eigen::VectorX<Real> work(work_size);
    std::vector<int> integer_work(integer_work_size);
    int status = 0;
    if constexpr (std::is_same_v<Real, float>) {
        LAPACK_ssyevd("V", "L", &size, matrix.data(), &size, values.data(), work.data(), &work_size,
                      integer_work.data(), &integer_work_size, &status);
    } else {
        LAPACK_dsyevd("V", "L", &size, matrix.data(), &size, values.data(), work.data(), &work_size,
                      integer_work.data(), &integer_work_size, &status);
    }
    if (status != 0) throw std::runtime_error("the eigenvalues of a matrix did not converge");
    return values;
}

template <typename Real>
Matrix factor_of_positive_part(Eigen::MatrixX<Real> matrix) {
    const Eigen::VectorX<Real> values = decompose_in_place(matrix);
    const Index positive = (values.array() > 0).count();
    return (matrix.rightCols(positive) * values.tail(positive).cwiseSqrt().asDiagonal()).template cast<double>();
}

bool factor_in_place(Matrix& matrix) {
    const int size = static_cast<int>(matrix.rows()), stride = std::max(size, 1);
    int status = 0;
    LAPACK_dpotrf("L", &size, matrix.data(), &stride, &status);
    return status == 0 && matrix.diagonal().allFinite();
}

/// Bands keep the strided reads in the cache.
template <typename Square>
void mirror_in_bands(Square& square) {
    constexpr Index band = 16;
    for (Index first = 0; first < square.rows(); first += band) {
        for (Index column = first + 1; column < square.cols(); ++column) {
            const Index end = std::min(first + band, column);
            for (Index row = first; row < end; ++row) square(row, column) = square(column, row);
        }
    }
}

}  // namespace

Matrix positive_factor(Matrix symmetric) {
    constexpr Index most_in_double = 300;
    if (symmetric.rows() <= most_in_double) return factor_of_positive_part(std::move(symmetric));
    Eigen::MatrixXf single = symmetric.cast<float>();
    symmetric = Matrix();
    return factor_of_positive_part(std::move(single));
}

SymmetricEigen symmetric_eigen(Matrix symmetric) {
    Vector values = decompose_in_place(symmetric);
    return {std::move(values), std::move(symmetric)};
}

std::optional<Matrix> cholesky(Matrix symmetric) {
    if (!factor_in_place(symmetric)) return std::nullopt;
    for (Index column = 1; column < symmetric.cols(); ++column) symmetric.col(column).head(column).setZero();
    return symmetric;
}

std::optional<Matrix> positive_definite_solve(Matrix symmetric, Matrix right) {
    if (!factor_in_place(symmetric)) return std::nullopt;
    const int size = static_cast<int>(symmetric.rows()), stride = std::max(size, 1);
    const int columns = static_cast<int>(right.cols());
    int status = 0;
    LAPACK_dpotrs("L", &size, &columns, symmetric.data(), &stride, right.data(), &stride, &status);
    return right;
}

std::optional<double> log_determinant(Matrix symmetric) {
    if (!factor_in_place(symmetric)) return std::nullopt;
    double sum = 0;
    for (Index k = 0; k < symmetric.rows(); ++k) sum += 2 * std::log(symmetric(k, k));
    return sum;
}

Matrix times_own_transpose(const Matrix& factor) {
    Matrix product(factor.rows(), factor.rows());
    multiply_lower(product, factor, factor.transpose());
    mirror_lower_triangle(product);
    return product;
}

void mirror_lower_triangle(Eigen::Ref<Matrix> square) {
    mirror_in_bands(square);
}

void mirror_lower_triangle(Eigen::Ref<Eigen::MatrixXf> square) {
    mirror_in_bands(square);
}

}  // namespace rewired
