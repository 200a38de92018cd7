#pragma once

#include <string>
#include <vector>

#include "rewired/read.hpp"

namespace rewired {

/// Turns the matrix so that its columns are the samples, and gives the sample table with a row for each of them.
/// `samples` may be null. The matrix's own annotations are included, unless `samples` has columns of their names.
SampleTable orient_and_align(GivenMatrix& matrix, const GivenSamples* samples, const Options& options, ReadingLog& log);

/// Turns a further matrix so that its columns are the expression's samples, and spells them as that does.
void orient_and_respell(GivenMatrix& matrix, const Expression& expression, ReadingLog& log);

/// Whether a column of the table names at least half of these samples.
bool describes(const SampleTable& table, const std::vector<std::string>& samples);

}  // namespace rewired
