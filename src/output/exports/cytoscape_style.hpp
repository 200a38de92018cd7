#pragma once

#include <string>

#include "rewired/results.hpp"

namespace rewired {

/// A Cytoscape 3 style that draws network.graphml as the report does.
std::string cytoscape_style_text(const Results& results);

}  // namespace rewired
