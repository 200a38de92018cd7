#pragma once

#include "rewired/read.hpp"

namespace rewired {

/// Refuses an oriented table with rows so unlike the rest that they may be clinical or technical numbers. Once
/// `--ignore` is given, the user has decided. `has_labels` says that the file is known to describe its samples too.
void ask_about_strangers(const GivenMatrix& matrix, bool has_labels, const Options& options);

}  // namespace rewired
