#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <string>

#include "numeric/linalg/lapack.hpp"
#include "study/groups.hpp"

namespace rewired::test {

/// Other people's data and outputs: the folder in REWIRED_SHARED, or else ../shared.
std::filesystem::path shared_folder();

/// A file under reference/, without its header row and its column of names.
Matrix reference_matrix(const std::string& name);

/// Independent standard normal values.
Matrix normal_matrix(Index rows, Index columns, std::uint64_t seed);

/// Both groups with each column standardised, as a method gets them.
Groups standardised_groups(const Matrix& cases, const Matrix& control);

inline std::optional<Matrix> positive_definite_inverse(const Matrix& symmetric) {
    return positive_definite_solve(symmetric, Matrix::Identity(symmetric.rows(), symmetric.cols()));
}

inline Vector symmetric_eigenvalues(const Matrix& symmetric) {
    return symmetric_eigen(symmetric).values;
}

inline double largest_difference(const Matrix& a, const Matrix& b) {
    return (a - b).cwiseAbs().maxCoeff<Eigen::PropagateNaN>();
}

}  // namespace rewired::test

#define SKIP_WITHOUT_SHARED()                                                                                 \
    if (std::getenv("REWIRED_SHARED") == nullptr && !std::filesystem::exists(rewired::test::shared_folder())) \
    GTEST_SKIP() << "needs the reference data in " << rewired::test::shared_folder()
