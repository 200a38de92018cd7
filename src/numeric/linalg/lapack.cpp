#include "numeric/linalg/lapack.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <stdexcept>
#include <vector>

#include "base/fail.hpp"
#include "numeric/kernels/product.hpp"

// Fortran passes the length of each character argument last.
extern "C" {
void dsyevd_(const char* job, const char* triangle, const int* size, double* matrix, const int* stride, double* values,
             double* work, const int* work_size, int* integer_work, const int* integer_work_size, int* status,
             std::size_t, std::size_t);
void dpotrf_(const char* triangle, const int* size, double* matrix, const int* stride, int* status, std::size_t);
void dpotrs_(const char* triangle, const int* size, const int* columns, const double* factor, const int* stride,
             double* right, const int* right_stride, int* status, std::size_t);
}

namespace rewired {
namespace {

/// The matrix becomes its eigenvectors.
Vector decompose_in_place(Matrix& matrix) {
    require_decomposable(matrix.rows());
    const int size = static_cast<int>(matrix.rows());
    Vector values(size);
    if (size == 0) return values;
    // LAPACK's documented need, and room for its blocked steps.
    const int work_size = 1 + 70 * size + 2 * size * size + 8192, integer_work_size = 3 + 5 * size;
    Vector work(work_size);
    std::vector<int> integer_work(integer_work_size);
    int status = 0;
    dsyevd_("V", "L", &size, matrix.data(), &size, values.data(), work.data(), &work_size, integer_work.data(),
            &integer_work_size, &status, 1, 1);
    require_eigenvalues(status);
    return values;
}

bool factor_in_place(Matrix& matrix) {
    const int size = static_cast<int>(matrix.rows()), stride = std::max(size, 1);
    int status = 0;
    dpotrf_("L", &size, matrix.data(), &stride, &status, 1);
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

void require_decomposable(Index genes) {
    // The workspace of 2 n^2 numbers is counted in 32 bits.
    constexpr Index most = 32000;
    if (genes <= most) return;
    refuse("This step decomposes a matrix of {} genes, and the limit is {}. Use fewer, as with --top-variable.", genes,
           most);
}

void require_eigenvalues(int status) {
    if (status != 0) throw std::runtime_error("the eigenvalues of a matrix did not converge");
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
    dpotrs_("L", &size, &columns, symmetric.data(), &stride, right.data(), &stride, &status, 1);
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
