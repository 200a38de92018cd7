#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "rewired/results.hpp"

namespace rewired {

/// Adds `names` to those set aside for this reason.
inline void set_aside(std::vector<SetAside>& lists, const std::string& reason, const std::vector<std::string>& names) {
    if (names.empty()) return;
    auto list = std::ranges::find(lists, reason, &SetAside::reason);
    if (list == lists.end()) list = lists.insert(list, {reason, {}});
    list->names.insert(list->names.end(), names.begin(), names.end());
}

}  // namespace rewired
