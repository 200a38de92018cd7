#include "numeric/kernels/short_sort.hpp"

#include <algorithm>
#include <functional>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "numeric/kernels/short_sort.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace rewired::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// A key's place is the number of larger ones. That takes all pairs, so it pays only for few keys and wide vectors.
void sort_falling_kernel(std::span<std::int64_t> keys) {
    const hn::CappedTag<std::int64_t, 8> tag;
    constexpr std::size_t lanes = hn::MaxLanes(tag), most = 32 * lanes;
    if (lanes < 4 || keys.size() > most) return std::sort(keys.begin(), keys.end(), std::greater());
    HWY_ALIGN std::int64_t copy[most], places[most];
    const std::size_t count = keys.size();
    std::fill_n(std::ranges::copy(keys, copy).out, -count % (2 * lanes), 0);
    for (std::size_t first = 0; first < count; first += 2 * lanes) {
        const auto some = hn::Load(tag, copy + first), more = hn::Load(tag, copy + first + lanes);
        const auto one = hn::Set(tag, 1);
        auto above_some = hn::Zero(tag), above_more = above_some;
        for (const std::int64_t key : keys) {
            above_some = hn::IfThenElse(hn::Gt(hn::Set(tag, key), some), hn::Add(above_some, one), above_some);
            above_more = hn::IfThenElse(hn::Gt(hn::Set(tag, key), more), hn::Add(above_more, one), above_more);
        }
        hn::Store(above_some, tag, places + first);
        hn::Store(above_more, tag, places + first + lanes);
    }
    for (std::size_t k = 0; k < count; ++k) keys[places[k]] = copy[k];
}

}  // namespace rewired::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rewired {

HWY_EXPORT(sort_falling_kernel);

void sort_falling(std::span<std::int64_t> keys) {
    HWY_DYNAMIC_DISPATCH(sort_falling_kernel)(keys);
}

}  // namespace rewired
#endif
