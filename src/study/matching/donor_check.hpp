#pragma once

#include "study/design/covariates.hpp"

namespace rewired {

/// Refuses to go on if this column clearly names donors who gave several samples, since counting those as independent
/// would make false edges. A few repeats only get a note.
void check_for_donors(const SampleColumn& column, const std::string& origin, const Condition& condition,
                      std::vector<std::string>& notes);

}  // namespace rewired
