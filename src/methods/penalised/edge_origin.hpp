#pragma once

#include "methods/method.hpp"
#include "numeric/correlation/correlation_pair.hpp"

namespace rewired {

/// Says which group each edge of a directly estimated difference comes from, by giving it a partial correlation and
/// a sign in each. Graphical lassos of both groups vote, penalty by penalty, for the one with the stronger relation;
/// the values are those at the least penalty that voted with the majority. `samples` is the size of the smaller group.
void trace_origins(Fit& fit, const CorrelationPair& correlations, Side cases, double samples);

}  // namespace rewired
