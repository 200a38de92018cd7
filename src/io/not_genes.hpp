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

/// Refuses a table that starts or ends with rows so unlike the rest that they may be clinical or technical numbers.
/// Once `--ignore` is given, the user has decided. `has_labels` says that such columns are known to be in the file.
void ask_about_strangers(const Expression& cells, bool has_labels, const Options& options);

}  // namespace rewired
