#include "numeric/difference/held_hessian.hpp"

#include <algorithm>
#include <new>

#include "base/parallel.hpp"

namespace rewired {

template <typename Real>
void HeldHessian<Real>::assign(std::span<Coordinate> coordinates, Index most, SweepSpace<Real>& space) {
    const Index count = std::ssize(coordinates);
    Index known = std::ssize(held_);
    give_places(coordinates);
    // Unknowns that have left still lengthen every sum.
    if (!storage_ || std::ssize(held_) > std::min(stride_, count * 3 / 2 + 64)) {
        known = 0;
        places_.clear();
        held_.clear();
        give_places(coordinates);
        if (const Index wanted = space.stride_for(std::min(2 * count + 128, most)); wanted > stride_) {
            stride_ = wanted;
            storage_.reset();
            storage_ = hwy::AllocateAligned<Real>((stride_ + 1) * stride_);
            if (!storage_) throw std::bad_alloc();
        }
    }
    space.held = {storage_.get(), storage_.get() + stride_ * stride_, stride_, space.whole_lines(std::ssize(held_))};
    fill_from(known, space);
}

template <typename Real>
void HeldHessian<Real>::give_places(std::span<Coordinate> coordinates) {
    for (Coordinate& coordinate : coordinates) {
        const std::int64_t key = std::int64_t{coordinate.row} << 32 | coordinate.column;
        const auto [found, is_new] = places_.try_emplace(key, static_cast<int>(held_.size()));
        coordinate.place = found->second;
        if (is_new) held_.push_back(coordinate);
    }
}

template <typename Real>
void HeldHessian<Real>::fill_from(Index known, const SweepSpace<Real>& space) {
    const Index count = std::ssize(held_);
    Real* const matrix = storage_.get();
    parallel_blocks(count - known, 64, [&](Index begin, Index end) {
        for (Index place = known + begin; place < known + end; ++place) {
            const Index k = held_[place].row * space.stride, l = held_[place].column * space.stride;
            const Real *x = space.correlations[0], *y = space.correlations[1];
            Real* to = matrix + place * stride_;
            for (const Coordinate& other : held_) {
                const int i = other.row, j = other.column;
                const Real plain = x[k + i] * y[l + j];
                *to++ = space.symmetric ? (plain + x[l + i] * y[k + j] + y[k + i] * x[l + j] + y[l + i] * x[k + j]) / 2
                                        : plain;
            }
        }
        for (Index old = 0; old < known; ++old) {
            for (Index place = known + begin; place < known + end; ++place)
                matrix[old * stride_ + place] = matrix[place * stride_ + old];
        }
    });
    for (Index place = 0; place < count && known < count; ++place)
        std::fill_n(matrix + place * stride_ + count, space.held.length - count, 0);
}

template class HeldHessian<float>;
template class HeldHessian<double>;

}  // namespace rewired
