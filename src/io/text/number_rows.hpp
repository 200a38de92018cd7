#pragma once

#include "io/text/layout.hpp"

namespace rewired {

/// Reads the names, numbers and annotations of a table, in parallel. A large table of mostly zeros comes out sparse.
/// What was unusual is logged.
GivenMatrix read_number_rows(const TextTable& table, Layout layout, ReadingLog& log);

}  // namespace rewired
