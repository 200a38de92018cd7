#pragma once

#include <vector>

#include "study/prepare/columns.hpp"

// An atlas is too large to hold as a dense matrix. Its cells are dealt into folds that each look like the whole study.
// The first fold is the cohort's samples. Every fold is prepared as a study of its own, and adds to the donors' sums.
namespace rewired {

/// The samples of each fold. There is at most one fold unless the cells are many and move with whole donors.
GroupRows deal_folds(const Setting& all);

Setting narrowed(const Setting& all, const std::vector<int>& rows);
Comparison narrowed(const Comparison& all, const std::vector<int>& rows);

/// Fills in the sums of a cohort that is the first fold of `all` and has its pools, and takes its spreads from all
/// folds. `columns` are the cohort's, and `expression` is left using the last fold.
void sum_folds(Measurements& expression, const std::vector<ColumnSource>& columns, const Comparison& comparison,
               const Setting& all, const GroupRows& folds, Cohort& cohort);

}  // namespace rewired
