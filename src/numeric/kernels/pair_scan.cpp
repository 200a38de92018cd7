#include "numeric/kernels/pair_scan.hpp"

#include <bit>
#include <cstdint>

#include "numeric/fisher_z.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "numeric/kernels/pair_scan.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace rewired::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

template <typename Tag>
HWY_INLINE auto threshold_at(Tag tag, float threshold, std::size_t /*at*/) {
    return hn::Set(tag, threshold);
}

template <typename Tag>
HWY_INLINE auto threshold_at(Tag tag, const float* thresholds, std::size_t at) {
    return hn::LoadU(tag, thresholds + at);
}

template <typename Tag, typename Thresholds>
std::size_t scan_range(Tag tag, const float* in_cases, const float* in_control, std::size_t begin, std::size_t end,
                       Thresholds thresholds, int* positions) {
    const auto rounding = hn::Set(tag, 1e-6F);
    const auto most = hn::Set(tag, largest_correlation);
    std::size_t found = 0;
    for (std::size_t at = begin; at < end; at += hn::Lanes(tag)) {
        const auto case_size = hn::Sub(threshold_at(tag, thresholds.in_cases, at), rounding);
        const auto control_size = hn::Sub(threshold_at(tag, thresholds.in_control, at), rounding);
        const auto gap = threshold_at(tag, thresholds.gap, at), margin = hn::Sub(gap, rounding);
        const auto a = hn::Max(hn::Min(hn::LoadU(tag, in_cases + at), most), hn::Neg(most));
        const auto b = hn::Max(hn::Min(hn::LoadU(tag, in_control + at), most), hn::Neg(most));
        const auto passes = hn::Or(hn::Or(hn::Ge(hn::Abs(a), case_size), hn::Ge(hn::Abs(b), control_size)),
                                   hn::Ge(hn::AbsDiff(a, b), hn::NegMulAdd(hn::Mul(a, b), gap, margin)));
        if (hn::AllFalse(tag, passes)) continue;
        std::uint64_t bits = 0;
        hn::StoreMaskBits(tag, passes, reinterpret_cast<std::uint8_t*>(&bits));
        for (; bits != 0; bits &= bits - 1) positions[found++] = static_cast<int>(at) + std::countr_zero(bits);
    }
    return found;
}

template <typename Thresholds>
std::size_t scan_all(const float* in_cases, const float* in_control, std::size_t count, Thresholds thresholds,
                     int* positions) {
    const hn::CappedTag<float, 16> wide;
    const std::size_t whole = count - count % hn::Lanes(wide);
    const std::size_t found = scan_range(wide, in_cases, in_control, 0, whole, thresholds, positions);
    return found +
           scan_range(hn::CappedTag<float, 1>(), in_cases, in_control, whole, count, thresholds, positions + found);
}

std::size_t scan_pairs_kernel(const float* a, const float* b, std::size_t count, ScanThresholds thresholds,
                              int* positions) {
    return scan_all(a, b, count, thresholds, positions);
}

std::size_t scan_lists_kernel(const float* a, const float* b, std::size_t count, ScanThresholdLists thresholds,
                              int* positions) {
    return scan_all(a, b, count, thresholds, positions);
}

}  // namespace rewired::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rewired {

HWY_EXPORT(scan_pairs_kernel);
HWY_EXPORT(scan_lists_kernel);

std::size_t scan_pairs(const float* in_cases, const float* in_control, std::size_t count, ScanThresholds thresholds,
                       int* positions) {
    return HWY_DYNAMIC_DISPATCH(scan_pairs_kernel)(in_cases, in_control, count, thresholds, positions);
}

std::size_t scan_pairs_by_lists(const float* in_cases, const float* in_control, std::size_t count,
                                ScanThresholdLists thresholds, int* positions) {
    return HWY_DYNAMIC_DISPATCH(scan_lists_kernel)(in_cases, in_control, count, thresholds, positions);
}

}  // namespace rewired
#endif
