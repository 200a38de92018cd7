#include "numeric/difference/difference_sweeps.hpp"

#include <algorithm>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "numeric/difference/difference_sweeps.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace rewired::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// It holds a copy of the space, which no store to a matrix can then seem to change.
template <typename Real, bool Symmetric>
struct Sweeper : SweepSpace<Real> {
    using Space = SweepSpace<Real>;
    using Space::coordinates, Space::correlations, Space::held, Space::length, Space::order, Space::products,
        Space::rows, Space::runs, Space::stride;
    using Tag = hn::CappedTag<Real, Space::line>;
    static constexpr int terms = Symmetric ? 2 : 1;

    HWY_INLINE void add_multiple(double weight, const Real* from, Real* to) const {
        const Tag d;
        const auto weights = hn::Set(d, static_cast<Real>(weight));
        for (Index at = 0; at < length; at += hn::Lanes(d)) {
            hn::Store(hn::MulAdd(weights, hn::Load(d, from + at), hn::Load(d, to + at)), d, to + at);
        }
    }

    HWY_INLINE static void add_products(const Real* a, const Real* b, Index count, hn::Vec<Tag>& even,
                                        hn::Vec<Tag>& odd) {
        const Tag d;
        const auto lanes = static_cast<Index>(hn::Lanes(d));
        Index at = 0;
        for (; at + 2 * lanes <= count; at += 2 * lanes) {
            even = hn::MulAdd(hn::Load(d, a + at), hn::Load(d, b + at), even);
            odd = hn::MulAdd(hn::Load(d, a + at + lanes), hn::Load(d, b + at + lanes), odd);
        }
        if (at < count) even = hn::MulAdd(hn::Load(d, a + at), hn::Load(d, b + at), even);
    }

    HWY_INLINE void hold_value(const Coordinate& coordinate, double value) const {
        held.values[coordinate.place] =
            static_cast<Real>(Symmetric && coordinate.row == coordinate.column ? value / 2 : value);
    }

    HWY_INLINE void read_rows(int row) const {
        if (held.matrix != nullptr) return;
        for (int term = 0; term < terms; ++term) {
            const Real* from = products[term] + row;
            for (Real* to = rows[term]; to < rows[term] + length; to += 4, from += 4 * stride) {
                to[0] = from[0];
                to[1] = from[stride];
                to[2] = from[2 * stride];
                to[3] = from[3 * stride];
            }
        }
    }

    /// Needs the rows of the products for the coordinate's column.
    [[nodiscard]] HWY_INLINE double gradient_at(const Coordinate& coordinate) const {
        const Tag d;
        auto even = hn::Zero(d), odd = even;
        if (held.matrix != nullptr) {
            add_products(held.matrix + coordinate.place * held.stride, held.values, held.length, even, odd);
            return hn::GetLane(hn::SumOfLanes(d, hn::Add(even, odd))) - coordinate.target;
        }
        for (int term = 0; term < terms; ++term)
            add_products(correlations[term] + coordinate.row * stride, rows[term], length, even, odd);
        return hn::GetLane(hn::SumOfLanes(d, hn::Add(even, odd))) / terms - coordinate.target;
    }

    HWY_INLINE void move_products(const Coordinate& coordinate, double step) const {
        const Index row = coordinate.row * stride, column = coordinate.column * stride;
        for (int term = 0; term < terms; ++term) {
            add_multiple(step, correlations[1 - term] + column, products[term] + row);
            if (Symmetric && row != column) add_multiple(step, correlations[1 - term] + row, products[term] + column);
        }
    }

    HWY_INLINE void move_rows(const Coordinate& coordinate, double step) const {
        const int row = coordinate.row, column = coordinate.column;
        for (int term = 0; term < terms; ++term) {
            const Real* other = correlations[1 - term] + column * stride;
            rows[term][row] += static_cast<Real>(step) * other[column];
            if (Symmetric && row != column) rows[term][column] += static_cast<Real>(step) * other[row];
        }
    }

    HWY_INLINE void rebuild(const double* values) const {
        if (held.matrix != nullptr) {
            std::fill_n(held.values, held.length, 0);
            for (const Coordinate& coordinate : coordinates) hold_value(coordinate, *values++);
            return;
        }
        for (int term = 0; term < terms; ++term) std::fill_n(products[term], length * stride, 0);
        for (const Coordinate& coordinate : coordinates) {
            if (const double value = *values++; value != 0) move_products(coordinate, value);
        }
    }

    HWY_INLINE void gradients_of_all(double* gradients) const {
        for (const auto [begin, end] : runs) {
            read_rows(coordinates[begin].column);
            for (int k = begin; k < end; ++k) gradients[k] = gradient_at(coordinates[k]);
        }
    }

    HWY_INLINE double sweep(double penalty, double* values) const {
        double largest = 0;
        for (const auto [begin, end] : runs) {
            read_rows(coordinates[begin].column);
            for (const int k : order.subspan(begin, end - begin)) {
                const Coordinate& coordinate = coordinates[k];
                const double plain = values[k] - gradient_at(coordinate) * coordinate.flatness;
                const double threshold = penalty * coordinate.cost * coordinate.flatness;
                const double next = plain - std::min(std::max(plain, -threshold), threshold), step = next - values[k];
                if (step == 0) continue;
                values[k] = next;
                largest = std::max(largest, std::abs(step) / coordinate.flatness);
                if (held.matrix != nullptr) {
                    hold_value(coordinate, next);
                } else {
                    move_rows(coordinate, step);
                    move_products(coordinate, step);
                }
            }
        }
        return largest;
    }
};

template <typename Real, bool Symmetric>
double run_pass(const SweepSpace<Real>& space, SweepPass pass, double penalty, double* numbers) {
    const Sweeper<Real, Symmetric> sweeper{space};
    if (pass == SweepPass::descend) return sweeper.sweep(penalty, numbers);
    pass == SweepPass::rebuild_products ? sweeper.rebuild(numbers) : sweeper.gradients_of_all(numbers);
    return 0;
}

double single_pass(const SweepSpace<float>& space, SweepPass pass, double penalty, double* numbers) {
    return (space.symmetric ? run_pass<float, true> : run_pass<float, false>)(space, pass, penalty, numbers);
}

double double_pass(const SweepSpace<double>& space, SweepPass pass, double penalty, double* numbers) {
    return (space.symmetric ? run_pass<double, true> : run_pass<double, false>)(space, pass, penalty, numbers);
}

}  // namespace rewired::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rewired {

HWY_EXPORT(single_pass);
HWY_EXPORT(double_pass);

double pass_over(const SweepSpace<float>& space, SweepPass pass, Vector& numbers, double penalty) {
    return HWY_DYNAMIC_DISPATCH(single_pass)(space, pass, penalty, numbers.data());
}

double pass_over(const SweepSpace<double>& space, SweepPass pass, Vector& numbers, double penalty) {
    return HWY_DYNAMIC_DISPATCH(double_pass)(space, pass, penalty, numbers.data());
}

}  // namespace rewired
#endif
