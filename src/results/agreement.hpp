#pragma once

#include <vector>

#include "results/findings.hpp"

namespace rewired {

/// The first method's findings, with the edges of the others and how they all agree.
Findings join_methods(std::vector<Findings> each);

/// Does nothing for a run of one method.
void update_agreement(Findings& findings);

}  // namespace rewired
