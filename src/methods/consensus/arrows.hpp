#pragma once

#include <vector>

#include "methods/consensus/changes.hpp"

namespace rewired::consensus {

/// Which gene of each change regulates the other, from what stays the same between the groups: the variance of the
/// regulator, and that of the target given the regulator (Wang, Squires, Belyaeva and Uhler 2018).
std::vector<Arrow> arrows_of(const Changes& changes, const Labelled& labelled);

}  // namespace rewired::consensus
