#pragma once

#include <string>
#include <vector>

#include "rewired/options.hpp"
#include "rewired/study.hpp"

namespace rewired {

/// Refuses a method that cannot serve the design, and names those that can.
void check_methods_serve_design(const Options& options);

/// Refuses several expression files unless a method reads them.
void check_platforms(const Study& study, const Options& options);

void note_unused_options(const Options& options, std::vector<std::string>& notes);

}  // namespace rewired
