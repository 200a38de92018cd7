#pragma once

#include <cstddef>

#include "output/report/page_json.hpp"

namespace rewired {

/// Writes the member `edges`. Where not all fit, the page gets the strongest of each kind of change and of each
/// explanation, and then every gene's strongest in turn, so that no filter and no search comes up empty.
void write_page_edges(PageJson& json, const Table& edges, std::size_t bytes);

/// Writes what the page says of all edges, held or not: the members `edgeCounts` and `fdrCurve`.
void write_edge_totals(PageJson& json, const Table& edges);

}  // namespace rewired
