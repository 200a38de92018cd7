#pragma once

#include <string>
#include <vector>

#include "rewired/read.hpp"

namespace rewired {

/// Turns the matrix so that its columns are the samples, and gives the sample table with a row for each of them.
/// Samples that the table lacks are removed. `samples` may be null. The matrix's own annotations are included, unless
/// `samples` has columns of their names.
SampleTable orient_and_align(GivenMatrix& matrix, const GivenSamples* samples, const Options& options, ReadingLog& log);

/// Turns a further matrix so that its columns are the expression's samples, and spells them as that does.
void orient_and_respell(GivenMatrix& matrix, const Expression& expression, ReadingLog& log);

/// Whether a column of the table names at least half of these samples.
bool describes(const SampleTable& table, const std::vector<std::string>& samples);

/// Which of these names any column of the table has. `table` may be null.
std::vector<bool> listed_samples(const SampleTable* table, const std::vector<std::string>& names,
                                 const Options& options);

/// Says that these samples of a matrix are left out for want of a row in the table.
std::string unlisted_note(const std::string& table, const std::string& matrix, const std::vector<std::string>& samples);

}  // namespace rewired
