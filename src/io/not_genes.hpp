#pragma once

#include "rewired/read.hpp"

// Rows that stand among the genes but are none. The matrix must have its genes in rows.

namespace rewired {

/// Takes the symbols from the genes' annotations, and drops what those call antibodies, guides or peaks.
void use_gene_annotations(GivenMatrix& matrix, ReadingLog& log);

/// Drops the genes and samples that `--ignore` names, from the matrix and from its aligned sample table.
void drop_ignored(GivenMatrix& matrix, SampleTable& samples, const Options& options, ReadingLog& log);

/// Drops a row that is the sum or the mean of the others.
void drop_totals(GivenMatrix& matrix, ReadingLog& log);

/// Drops the samples without a group, which in a table that carries its own groups are mostly other numbers.
void drop_ungrouped(GivenMatrix& matrix, SampleTable& samples, const Options& options, ReadingLog& log);

}  // namespace rewired
