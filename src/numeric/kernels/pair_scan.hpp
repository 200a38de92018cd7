#pragma once

#include <cstddef>

namespace rewired {

/// A pair passes if the size of either correlation, or of their `FisherZ::gap`, reaches its threshold.
struct ScanThresholds {
    float in_cases = 2;
    float in_control = 2;
    float gap = 2;
};

/// Writes the positions of the pairs that pass, in order, and returns their number. Rounding may let a few more pass.
std::size_t scan_pairs(const float* in_cases, const float* in_control, std::size_t count, ScanThresholds thresholds,
                       int* positions);

/// A threshold of each kind for each pair of a scan.
struct ScanThresholdLists {
    const float* in_cases;
    const float* in_control;
    const float* gap;
};

std::size_t scan_pairs_by_lists(const float* in_cases, const float* in_control, std::size_t count,
                                ScanThresholdLists thresholds, int* positions);

}  // namespace rewired
