#pragma once

#include "rewired/study.hpp"

namespace rewired {

/// Whether the values are read counts, whole or estimated (as by salmon and RSEM).
bool looks_like_counts(const Expression& expression);

/// Single-cell tools divide each cell's counts by its depth, and mostly take log(1 + x). The smallest value of a cell
/// then stands for one read. Undoes this and returns true if that gives whole numbers; otherwise changes nothing.
bool restore_counts(Expression& expression);

/// Whether `restore_counts` would succeed.
bool holds_normalised_counts(const Expression& expression);

}  // namespace rewired
