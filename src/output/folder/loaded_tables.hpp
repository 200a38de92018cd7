#pragma once

#include <filesystem>

#include "rewired/results.hpp"

namespace rewired {

/// Refuses results from this folder whose tables lack a column that a redraw reads, or do not fit each other.
void check_loaded_tables(const Results& results, const std::filesystem::path& folder);

}  // namespace rewired
