#pragma once

#include "rewired/study.hpp"

namespace rewired {

/// Values that reach this are not logarithms.
inline constexpr double largest_logarithm = 100;

/// Whether the values are read counts: whole, estimated (as by salmon and RSEM) or slightly rescaled (as by tximport).
bool looks_like_counts(const Expression& expression);

/// Dividing by depth and taking logarithms leaves a sample's low values a whole number of reads apart. Undoes both and
/// returns true where that shows; otherwise changes nothing.
bool restore_counts(Expression& expression);

/// Whether `restore_counts` would succeed.
bool holds_normalised_counts(const Expression& expression);

}  // namespace rewired
