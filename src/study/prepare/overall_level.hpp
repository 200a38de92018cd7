#pragma once

#include "study/design/condition.hpp"
#include "study/prepare/measurements.hpp"

// What uneven depth leaves in values that cannot be turned back into counts. `read` gives the scale of logarithms.
namespace rewired {

/// Depth, loading, or a few genes that take a varying share of the total raise or lower all genes of a sample alike.
/// Where most pairs of genes go together in some group, this is each sample's median distance from its group's means.
/// Otherwise it is empty.
Vector overall_levels(const GeneReader& read, int genes, const GroupRows& groups);

/// Takes out the gene's slope on those levels. Cells at a floor stay there.
void remove_overall_level(Vector& values, const Vector& levels, const GroupRows& groups);

/// Whether the values are residuals of sparse counts, centred and skewed, from groups that were sequenced unlike. Their
/// zeros are no longer tied, so nothing can even out what depth does to them.
bool hide_unequal_depth(const GeneReader& read, int genes, const GroupRows& groups);

}  // namespace rewired
