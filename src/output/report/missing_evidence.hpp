#pragma once

#include <string>

#include "rewired/results.hpp"

namespace rewired {

/// Says how many selected edges lack the plot or the interval that the run made for its leading edges only.
/// Empty if none does.
std::string missing_evidence_note(const Results& results);

}  // namespace rewired
