#pragma once

#include <vector>

#include "methods/consensus/changes.hpp"

namespace rewired::consensus {

/// Marks the changes that stand out before anything is held fixed, and adds those that the screen left out.
void add_large_changes(Changes& changes, const Labelled& labelled);

/// For each large change that another account removes, which one. `Cause::none` for all others.
std::vector<Account> explain_changes(const Changes& changes, const Labelled& labelled, const Modules* modules);

}  // namespace rewired::consensus
