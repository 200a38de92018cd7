#include "numeric/glasso/pair_descent.hpp"

#include <algorithm>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "numeric/glasso/pair_descent.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace rewired::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// The best two diagonal entries, given each group's x'Gx.
HWY_INLINE EntryPair best_diagonal(EntryPair squares, double joining) {
    const auto root = [](double slope, double square) { return (1 + std::sqrt(1 + 4 * slope * square)) / (2 * slope); };
    const double shared = root(1, (squares.first + squares.second) / 2);
    const double strain = (1 + squares.first / shared) / shared - 1;
    if (std::abs(strain) <= joining) return {shared, shared};
    const double pull = std::copysign(joining, strain);
    return {root(1 + pull, squares.first), root(1 - pull, squares.second)};
}

int descend_pairs_kernel(PairProblem& problem, double tolerance) {
    constexpr int most_passes = 300;
    const hn::CappedTag<double, 8> d;
    const Index count = std::ssize(problem.terms), stride = problem.stride;
    for (auto& product : problem.products) product.set_zero(stride);
    const double *gram1 = problem.grams[0].data(), *gram2 = problem.grams[1].data();
    double *product1 = problem.products[0].data(), *product2 = problem.products[1].data();
    const auto move = [&](Index k, EntryPair by) HWY_ATTR {
        if (by.first == 0 && by.second == 0) return;
        const auto first = hn::Set(d, by.first), second = hn::Set(d, by.second);
        for (Index row = 0, at = k * stride; row < count; row += hn::Lanes(d), at += hn::Lanes(d)) {
            hn::StoreU(hn::MulAdd(first, hn::LoadU(d, gram1 + at), hn::LoadU(d, product1 + row)), d, product1 + row);
            hn::StoreU(hn::MulAdd(second, hn::LoadU(d, gram2 + at), hn::LoadU(d, product2 + row)), d, product2 + row);
        }
    };
    for (Index k = 0; k < count; ++k) move(k, problem.terms[k].value);
    for (int pass = 1;; ++pass) {
        const EntryPair before = problem.diagonal, inverse{1 / before.first, 1 / before.second};
        double largest = 0;
        for (Index k = 0; k < count; ++k) {
            auto& [value, correlation, penalty] = problem.terms[k];
            // The larger curvature serves for both groups, so that the step has a closed form.
            const Index own = k * stride + k;
            const double curvature = std::max(gram1[own] * inverse.first, gram2[own] * inverse.second);
            const double step = 1 / curvature, sparsity = step * penalty.sparsity, joining = step * penalty.joining;
            const EntryPair free =
                penalty.start({value.first - step * correlation.first - step * inverse.first * product1[k],
                               value.second - step * correlation.second - step * inverse.second * product2[k]});
            const EntryPair next =
                problem.fused ? fused_step(free, sparsity, joining) : group_step(free, sparsity, joining);
            const EntryPair by{next.first - value.first, next.second - value.second};
            value = next;
            largest = std::max(largest, curvature * std::max(std::abs(by.first), std::abs(by.second)));
            move(k, by);
        }
        EntryPair squares;
        for (Index k = 0; k < count; ++k) {
            squares.first += problem.terms[k].value.first * product1[k];
            squares.second += problem.terms[k].value.second * product2[k];
        }
        problem.diagonal = best_diagonal(squares, problem.diagonal_joining);
        for (const int group : {0, 1})
            largest = std::max(largest, std::abs(problem.diagonal[group] * inverse[group] - 1));
        if (largest <= tolerance || pass == most_passes) return pass;
    }
}

}  // namespace rewired::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rewired {

HWY_EXPORT(descend_pairs_kernel);

int descend_pairs(PairProblem& problem, double tolerance) {
    return HWY_DYNAMIC_DISPATCH(descend_pairs_kernel)(problem, tolerance);
}

}  // namespace rewired
#endif
