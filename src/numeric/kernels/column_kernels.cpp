#include "numeric/kernels/column_kernels.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

#include "base/random.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "numeric/kernels/column_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace rewired::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// Sums `rows` numbers from each column, which are `stride` apart.
template <typename Real>
HWY_INLINE void add_up_columns(const Real* matrix, Index stride, Index rows, const WeightedColumn* terms, Index count,
                               Real* sum) {
    const hn::ScalableTag<Real> d;
    const auto lanes = static_cast<Index>(hn::Lanes(d));
    std::fill_n(sum, rows, Real{0});
    // Four columns at a time: few enough streams for the prefetcher, and a quarter of the stores.
    for (Index first = 0; first < count; first += 4) {
        const Real* column[4];
        Real weight[4];
        for (Index k = 0; k < 4; ++k) {
            column[k] = matrix + terms[std::min(first + k, count - 1)].column * stride;
            weight[k] = first + k < count ? static_cast<Real>(terms[first + k].weight) : 0;
        }
        const auto w0 = hn::Set(d, weight[0]), w1 = hn::Set(d, weight[1]);
        const auto w2 = hn::Set(d, weight[2]), w3 = hn::Set(d, weight[3]);
        Index row = 0;
        for (; row + lanes <= rows; row += lanes) {
            auto total = hn::MulAdd(w0, hn::LoadU(d, column[0] + row), hn::LoadU(d, sum + row));
            total = hn::MulAdd(w1, hn::LoadU(d, column[1] + row), total);
            total = hn::MulAdd(w2, hn::LoadU(d, column[2] + row), total);
            hn::StoreU(hn::MulAdd(w3, hn::LoadU(d, column[3] + row), total), d, sum + row);
        }
        for (; row < rows; ++row) {
            for (Index k = 0; k < 4; ++k) sum[row] += weight[k] * column[k][row];
        }
    }
}

void sum_double_columns(const double* matrix, Index stride, Index rows, const WeightedColumn* terms, Index count,
                        double* sum) {
    add_up_columns(matrix, stride, rows, terms, count, sum);
}

void sum_single_columns(const float* matrix, Index stride, Index rows, const WeightedColumn* terms, Index count,
                        float* sum) {
    add_up_columns(matrix, stride, rows, terms, count, sum);
}

bool descend_small_lasso_kernel(const double* gram, Index stride, WeightedColumn* coefficients, Index count,
                                double* gradient, double penalty, double tolerance, int most_sweeps) {
    const hn::CappedTag<double, 8> d;
    constexpr int patient_sweeps = 16;
    if (count == 0) return true;
    thread_local std::vector<int> order;
    order.resize(count);
    std::iota(order.begin(), order.end(), 0);
    Random random(1, "");
    for (int sweep = 0; sweep < most_sweeps; ++sweep) {
        double largest = 0;
        // In a fixed order, descent crawls where all genes share a factor.
        if (sweep >= patient_sweeps) random.shuffle(order);
        // The next gradient is kept in a register, so that a step need not wait for the stores of the last.
        double ahead = gradient[order.front()];
        for (Index turn = 0; turn < count; ++turn) {
            const int k = order[turn], following = order[std::min(turn + 1, count - 1)];
            const double* column = gram + k * stride;
            const double old = coefficients[k].weight,
                         pull = old * column[k] - std::exchange(ahead, gradient[following]);
            const double next = (pull - std::min(std::max(pull, -penalty), penalty)) * (1 / column[k]);
            if (next == old) continue;
            ahead += (next - old) * column[following];
            coefficients[k].weight = next;
            largest = std::max(largest, std::abs(next - old) * column[k]);
            const auto step = hn::Set(d, next - old);
            for (Index row = 0; row < count; row += hn::Lanes(d)) {
                hn::StoreU(hn::MulAdd(step, hn::LoadU(d, column + row), hn::LoadU(d, gradient + row)), d,
                           gradient + row);
            }
        }
        if (largest <= tolerance) return true;
    }
    return false;
}

template <typename Real>
HWY_INLINE Index list_gaps_in(const Real* a, const Real* b, Index count, Real gap, int* positions) {
    const hn::CappedTag<Real, 16> d;
    const auto lanes = static_cast<Index>(hn::Lanes(d));
    Index found = 0, at = 0;
    for (; at + lanes <= count; at += lanes) {
        const auto difference = hn::Sub(hn::LoadU(d, a + at), b != nullptr ? hn::LoadU(d, b + at) : hn::Zero(d));
        const auto wide = hn::Gt(hn::Abs(difference), hn::Set(d, gap));
        if (hn::AllFalse(d, wide)) continue;
        std::uint8_t bytes[8] = {};
        hn::StoreMaskBits(d, wide, bytes);
        for (unsigned bits = bytes[0] | bytes[1] << 8; bits != 0; bits &= bits - 1) {
            positions[found++] = static_cast<int>(at) + std::countr_zero(bits);
        }
    }
    for (; at < count; ++at) {
        if (std::abs(a[at] - (b != nullptr ? b[at] : 0)) > gap) positions[found++] = static_cast<int>(at);
    }
    return found;
}

Index list_single_gaps(const float* a, const float* b, Index count, float gap, int* positions) {
    return list_gaps_in(a, b, count, gap, positions);
}

Index list_double_gaps(const double* a, const double* b, Index count, double gap, int* positions) {
    return list_gaps_in(a, b, count, gap, positions);
}

void to_single_kernel(const double* from, Index count, float* to) {
    for (Index at = 0; at < count; ++at) to[at] = static_cast<float>(from[at]);
}

double overwrite_kernel(double* to, const double* from, Index count) {
    const hn::ScalableTag<double> d;
    const auto lanes = static_cast<Index>(hn::Lanes(d));
    auto changes = hn::Zero(d);
    Index at = 0;
    for (; at + lanes <= count; at += lanes) {
        const auto next = hn::LoadU(d, from + at);
        changes = hn::Max(changes, hn::Abs(hn::Sub(next, hn::LoadU(d, to + at))));
        hn::StoreU(next, d, to + at);
    }
    double largest = hn::GetLane(hn::MaxOfLanes(d, changes));
    for (; at < count; ++at) {
        largest = std::max(largest, std::abs(from[at] - to[at]));
        to[at] = from[at];
    }
    return largest;
}

}  // namespace rewired::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rewired {

HWY_EXPORT(sum_double_columns);
HWY_EXPORT(sum_single_columns);
HWY_EXPORT(descend_small_lasso_kernel);
HWY_EXPORT(list_single_gaps);
HWY_EXPORT(list_double_gaps);
HWY_EXPORT(to_single_kernel);
HWY_EXPORT(overwrite_kernel);

void sum_columns(const Eigen::Ref<const Matrix>& matrix, std::span<const WeightedColumn> terms, double* sum) {
    HWY_DYNAMIC_DISPATCH(sum_double_columns)(matrix.data(), matrix.outerStride(), matrix.rows(), terms.data(),
                                             std::ssize(terms), sum);
}

void sum_columns(const Eigen::Ref<const Eigen::MatrixXf>& matrix, std::span<const WeightedColumn> terms, float* sum) {
    HWY_DYNAMIC_DISPATCH(sum_single_columns)(matrix.data(), matrix.outerStride(), matrix.rows(), terms.data(),
                                             std::ssize(terms), sum);
}

bool descend_small_lasso(const double* gram, Index stride, std::span<WeightedColumn> coefficients, double* gradient,
                         double penalty, double tolerance, int most_sweeps) {
    return HWY_DYNAMIC_DISPATCH(descend_small_lasso_kernel)(gram, stride, coefficients.data(), std::ssize(coefficients),
                                                            gradient, penalty, tolerance, most_sweeps);
}

Index list_gaps(const double* a, const double* b, Index count, double gap, int* positions) {
    return HWY_DYNAMIC_DISPATCH(list_double_gaps)(a, b, count, gap, positions);
}

Index list_gaps(const float* a, const float* b, Index count, float gap, int* positions) {
    return HWY_DYNAMIC_DISPATCH(list_single_gaps)(a, b, count, gap, positions);
}

void to_single(const double* from, Index count, float* to) {
    HWY_DYNAMIC_DISPATCH(to_single_kernel)(from, count, to);
}

double overwrite(double* to, const double* from, Index count) {
    return HWY_DYNAMIC_DISPATCH(overwrite_kernel)(to, from, count);
}

}  // namespace rewired
#endif
