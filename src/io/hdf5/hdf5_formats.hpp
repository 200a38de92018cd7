#pragma once

#include "io/hdf5/hdf5_node.hpp"
#include "rewired/read.hpp"

namespace rewired {

/// Reads `data`, `indices` and `indptr` into a matrix whose rows are the compressed axis, and checks them.
void read_compressed_rows(const Hdf5Node& group, Expression& cells);

/// Reads a dense array into a matrix that has its names, and checks its shape.
void read_dense_array(const Hdf5Node& array, Expression& cells);

GivenMatrix read_h5ad(const Hdf5Node& root, const std::string& origin, const Options& options, ReadingLog& log);

}  // namespace rewired
