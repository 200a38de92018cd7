#pragma once

#include <vector>

#include "numeric/distributions.hpp"

namespace rewired {

/// The normal scores of a group of some size, at every rank and halfway between ranks.
class ScoreTable {
public:
    explicit ScoreTable(int size) : size_(size), scores_(2 * static_cast<std::size_t>(size)) {
        for (int k = 0; k + 1 < size; ++k) {
            scores_[k] = normal_quantile((k + 1.0) / (2.0 * size));
            scores_[2 * size - 2 - k] = -scores_[k];
        }
    }

    /// The score at a mid-rank, given doubled so that it is whole, among the group's `observed` samples.
    [[nodiscard]] double at(int doubled_rank, int observed) const {
        if (observed == size_) return scores_[doubled_rank - 1];
        const double place = static_cast<double>(doubled_rank) * size_ / observed - 1;
        const auto left = static_cast<int>(place);
        return scores_[left] + (place - left) * (scores_[left + 1] - scores_[left]);
    }

private:
    int size_;
    std::vector<double> scores_;
};

}  // namespace rewired
