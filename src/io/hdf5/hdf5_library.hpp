#pragma once

#include "io/hdf5/child_process.hpp"
#include "io/source.hpp"

namespace rewired {

/// The most numbers in one answer. They lie at the start of the shared memory, or after that many doubles if they are
/// 32-bit integers, so that a block of indices and one of values can be held at once.
constexpr std::size_t hdf5_block = std::size_t{1} << 21;
constexpr std::size_t hdf5_shared_bytes = hdf5_block * (sizeof(double) + sizeof(std::int32_t));

/// Every use of the HDF5 library. Each question is a word, the path of an object, and what else is listed:
///
///     has, children, texts
///     attribute NAME
///     describe                        "group", or "array" or "filtered", then the bytes of a cell and the shape
///     double, int32, int64 START...   and as many sizes
ChildProcess::Answerer hdf5_answerer(const Source& source);

}  // namespace rewired
