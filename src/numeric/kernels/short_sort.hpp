#pragma once

#include <cstdint>
#include <span>

namespace rewired {

/// Sorts distinct keys, largest first. A short list is sorted without branches, which is several times as fast.
void sort_falling(std::span<std::int64_t> keys);

}  // namespace rewired
