#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "rewired/results.hpp"

namespace rewired {

/// What the user should know about a cohort.
struct Remarks {
    std::vector<std::string> notes;
    std::vector<SetAside> genes_set_aside;
    std::vector<SetAside> samples_set_aside;
    /// The levels of --within that were not compared. Every cohort of the run lists them all.
    std::vector<SetAside> levels_set_aside;
};

/// Adds `names` to those set aside for this reason.
inline void set_aside(std::vector<SetAside>& lists, const std::string& reason, const std::vector<std::string>& names) {
    if (names.empty()) return;
    auto list = std::ranges::find(lists, reason, &SetAside::reason);
    if (list == lists.end()) list = lists.insert(list, {reason, {}});
    list->names.insert(list->names.end(), names.begin(), names.end());
}

}  // namespace rewired
