#pragma once

#include <utility>
#include <vector>

#include "rewired/study.hpp"

namespace rewired {

template <typename Value>
void keep_flagged(std::vector<Value>& values, const std::vector<bool>& keep) {
    std::size_t kept = 0;
    for (std::size_t k = 0; k < values.size(); ++k) {
        if (keep[k]) std::swap(values[kept++], values[k]);
    }
    values.resize(kept);
}

/// Keeps the cells where a flagged gene meets a flagged sample, in place.
void keep_cells(Expression& cells, const std::vector<bool>& genes, const std::vector<bool>& samples);

}  // namespace rewired
