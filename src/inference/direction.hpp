#pragma once

#include <utility>
#include <vector>

#include "methods/method.hpp"
#include "study/cohort.hpp"

namespace rewired {

enum class Arrow { unknown, forwards, backwards };

/// Which gene of each rewired pair regulates the other, from what stays the same between the groups: the variance of
/// the regulator, and that of the target given the regulator (Wang, Squires, Belyaeva and Uhler 2018).
std::vector<Arrow> infer_directions(const Cohort& cohort, const Groups& groups,
                                    const std::vector<std::vector<int>>& neighbours,
                                    const std::vector<std::pair<int, int>>& pairs);

}  // namespace rewired
