// The steps of LAPACK's ssyevd, taken a panel at a time, and only for the eigenvectors that are wanted.
#include "numeric/linalg/positive_factor.hpp"

#include <algorithm>
#include <cstddef>
#include <vector>

#include "base/parallel.hpp"
#include "base/progress.hpp"
#include "numeric/kernels/product.hpp"
#include "numeric/linalg/lapack.hpp"

// Fortran passes the length of each character argument last.
extern "C" {
void slatrd_(const char* triangle, const int* size, const int* columns, float* matrix, const int* stride, float* beside,
             float* scales, float* updates, const int* update_stride, std::size_t);
void sstedc_(const char* job, const int* size, float* diagonal, float* beside, float* vectors, const int* stride,
             float* work, const int* work_size, int* integer_work, const int* integer_work_size, int* status,
             std::size_t);
void slarft_(const char* order, const char* storage, const int* size, const int* count, const float* reflectors,
             const int* stride, const float* scales, float* triangle, const int* triangle_stride, std::size_t,
             std::size_t);
}

namespace rewired {
namespace {

/// A symmetric matrix as Q T Q', where T is tridiagonal and Q a product of Householder reflections.
class TridiagonalForm {
public:
    explicit TridiagonalForm(Eigen::MatrixXf symmetric)
        : reflectors_(std::move(symmetric)),
          size_(static_cast<int>(reflectors_.rows())),
          beside_(size_),
          scales_(size_) {
        constexpr int panel = 48;
        Eigen::MatrixXf updates(size_, panel);
        for (int first = 0; first < size_; first += panel) {
            check_cancelled();
            const int rows = size_ - first, columns = std::min(panel, rows), rest = rows - columns;
            slatrd_("L", &rows, &columns, &reflectors_(first, first), &size_, &beside_[first], &scales_[first],
                    updates.data(), &size_, 1);
            const auto v = reflectors_.block(first + columns, first, rest, columns);
            const auto w = updates.block(columns, 0, rest, columns);
            Eigen::MatrixXf left(rest, 2 * columns), right(rest, 2 * columns);
            left << v, w;
            right << w, v;
            multiply_lower(reflectors_.bottomRightCorner(rest, rest), left, right.transpose(),
                           {.weight = -1, .add = true});
        }
    }

    /// The `positive_factor` of T.
    [[nodiscard]] Eigen::MatrixXf inner_factor() const {
        const int work_size = 1 + 4 * size_ + size_ * size_, integer_work_size = 3 + 5 * size_;
        Eigen::VectorXf values = reflectors_.diagonal(), beside = beside_, work(work_size);
        Eigen::MatrixXf vectors(size_, size_);
        std::vector<int> integer_work(integer_work_size);
        int status = 0;
        sstedc_("I", &size_, values.data(), beside.data(), vectors.data(), &size_, work.data(), &work_size,
                integer_work.data(), &integer_work_size, &status, 1);
        require_eigenvalues(status);
        const Index positive = (values.array() > 0).count();
        return vectors.rightCols(positive) * values.tail(positive).cwiseSqrt().asDiagonal();
    }

    /// Multiplies by Q, a panel of reflections I - V T V' at a time.
    void reflect(Eigen::MatrixXf& factor) const {
        constexpr int panel = 128;
        for (int end = size_ - 1; end > 0; end -= panel) {
            const int first = std::max(end - panel, 0), count = end - first, rows = size_ - 1 - first;
            const Eigen::MatrixXf v =
                reflectors_.block(first + 1, first, rows, count).triangularView<Eigen::UnitLower>();
            Eigen::MatrixXf t = Eigen::MatrixXf::Zero(count, count), mixed(count, rows);
            slarft_("F", "C", &rows, &count, v.data(), &rows, &scales_[first], t.data(), &count, 1, 1);
            multiply(mixed, t, v.transpose());
            parallel_blocks(factor.cols(), 192, [&](Index begin, Index stop) {
                auto part = factor.block(first + 1, begin, rows, stop - begin);
                Eigen::MatrixXf weights(count, part.cols());
                multiply(weights, mixed, part);
                multiply(part, v, weights, {.weight = -1, .add = true});
            });
        }
    }

private:
    /// Below the diagonal, which is T's.
    Eigen::MatrixXf reflectors_;
    int size_;
    Eigen::VectorXf beside_, scales_;
};

}  // namespace

Matrix positive_factor(Matrix symmetric) {
    require_decomposable(symmetric.rows());
    const TridiagonalForm form(symmetric.cast<float>());
    symmetric = Matrix();
    Eigen::MatrixXf factor = form.inner_factor();
    form.reflect(factor);
    return factor.cast<double>();
}

}  // namespace rewired
