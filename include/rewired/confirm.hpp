#pragma once

#include "rewired/options.hpp"
#include "rewired/results.hpp"
#include "rewired/study.hpp"

namespace rewired {

/// Tests what `first` selected in a second study, whose design `options` give. The results have the table
/// `confirmation`. Call it inside `supervise`.
Results confirm(const Results& first, Study second, const Options& options);

}  // namespace rewired
