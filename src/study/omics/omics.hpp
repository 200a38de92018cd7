#pragma once

#include <string>
#include <vector>

#include "study/prepare/columns.hpp"

namespace rewired {

/// What a layer's features do when they are named after a gene.
struct OmicsRole {
    std::string name;
    /// They act on that gene, as copy number does, and are regressed out of it. Otherwise they follow from it, as a
    /// protein does, and are sources like any other feature.
    bool acts_on_own_gene = true;
};

/// Reads `NAME`, `NAME:cis` or `NAME:source`.
OmicsRole omics_role(const std::string& given);

/// Attaches each feature that acts on a gene in `columns` to that gene, and appends the others as columns.
void add_omics(const OmicsRole& role, Layer& layer, const Measurements& expression, std::vector<ColumnSource>& columns,
               Remarks& remarks);

}  // namespace rewired
