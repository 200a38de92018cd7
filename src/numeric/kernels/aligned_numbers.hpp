#pragma once

#include <array>
#include <vector>

#include "numeric/matrix.hpp"

namespace rewired {

/// Numbers that start on a cache line. A vector that straddles two lines is slow to load, and far slower to load just
/// after it was stored, which is what coordinate descent does with its gradient.
class AlignedNumbers {
public:
    /// The least whole number of lines that holds this many numbers, counted in numbers.
    static Index padded(Index count) { return (count + 7) / 8 * 8; }

    void set_zero(Index count) { lines_.assign(count / 8 + 1, {}); }

    double* data() { return lines_.front().numbers.data(); }
    double& operator[](Index place) { return data()[place]; }

private:
    struct alignas(64) Line {
        std::array<double, 8> numbers;
    };

    std::vector<Line> lines_ = std::vector<Line>(1);
};

}  // namespace rewired
