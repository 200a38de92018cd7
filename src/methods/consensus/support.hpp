#pragma once

#include <span>

#include "methods/consensus/changes.hpp"

namespace rewired::consensus {

/// Changes are likelier at a gene that has others, of a kind that is common, and among the few pairs that stood out
/// before the hidden causes were removed.
void add_support(std::span<Change> changes, const Labelled& labelled);

}  // namespace rewired::consensus
