#pragma once

#include "study/design/covariates.hpp"

namespace rewired {

/// Refuses to go on if this column's heading says that it holds donors, and they gave several samples. The values
/// cannot show every such case, as when each donor was centred. A few repeats only get a note.
void check_for_donors(const SampleColumn& column, const std::string& origin, const Condition& condition,
                      std::vector<std::string>& notes);

}  // namespace rewired
