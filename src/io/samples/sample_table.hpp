#pragma once

#include "io/text/text_table.hpp"
#include "rewired/options.hpp"
#include "rewired/study.hpp"

namespace rewired {

/// Finds the header of a table of text and reads the rows below it. Rows may leave out their last cells.
SampleTable read_sample_table(const TextTable& table, const Options& options);

/// With its first column as the header, for a table that has a column for each sample.
SampleTable turned(const SampleTable& table);

}  // namespace rewired
