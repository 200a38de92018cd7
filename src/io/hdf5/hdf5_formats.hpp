#pragma once

#include "io/hdf5/hdf5_node.hpp"
#include "rewired/read.hpp"

namespace rewired {

/// Reads a dense array, or a group of `data`, `indices` and `indptr`, into a matrix that has its names.
void read_hdf5_values(const Hdf5Node& stored, bool is_gene_after_gene, Expression& cells);

/// Chooses among named matrices as `choose_layer` does, and logs its note.
std::size_t choose_hdf5_layer(const std::vector<std::pair<std::string, Hdf5Node>>& layers, const std::string& origin,
                              const Options& options, ReadingLog& log);

GivenMatrix read_h5ad(const Hdf5Node& root, const std::string& origin, const Options& options, ReadingLog& log);

}  // namespace rewired
