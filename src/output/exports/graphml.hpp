#pragma once

#include <string>

#include "rewired/results.hpp"

namespace rewired {

/// The selected edges and their genes, with each column as a typed attribute. Missing numbers are left out.
/// The graph is directed if any of its edges has a direction.
std::string graphml_text(const Results& results);

/// The text of modules.graphml: the modules, the couplings that changed, and the genes that joined or left.
std::string module_graphml_text(const Results& results);

}  // namespace rewired
