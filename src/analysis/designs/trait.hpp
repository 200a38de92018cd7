#pragma once

#include "results/edge_row.hpp"
#include "study/design/condition.hpp"

namespace rewired {

/// Turns the values of a trait's two weighted groups into the fitted relation at its 90th and 10th percentiles.
void report_at_percentiles(Sheet<EdgeRow>& edges, const Condition& condition);

}  // namespace rewired
