#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "numeric/correlation/correlation_pair.hpp"

namespace rewired {

/// Which entries of a difference may be non-zero. Each one's penalty is divided by its weight.
class PairWeights {
public:
    /// All may, with the weight 1.
    PairWeights() = default;
    /// Only these pairs of the strict lower triangle may, with their mirrors and the diagonal. Values are weights.
    explicit PairWeights(std::vector<Entry> pairs) : pairs_(std::move(pairs)) {
        std::ranges::sort(*pairs_, by_position);
    }

    [[nodiscard]] const std::optional<std::vector<Entry>>& pairs() const { return pairs_; }

    /// 0 for a pair that is not listed.
    double operator()(int row, int column) const {
        if (!pairs_ || row == column) return 1;
        const Entry wanted{std::max(row, column), std::min(row, column)};
        const auto found = std::ranges::lower_bound(*pairs_, wanted, by_position);
        return found == pairs_->end() || by_position(wanted, *found) ? 0 : found->value;
    }

private:
    std::optional<std::vector<Entry>> pairs_;
};

}  // namespace rewired
