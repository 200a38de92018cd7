#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>

#include "io/text/bytes.hpp"

namespace rewired {

/// Undoes gzip, bzip2, xz or Zstandard. Other bytes are returned as they are.
Bytes decompressed(std::string_view origin, const Bytes& stored);

/// The start of a file, decompressed; empty if it cannot be read.
std::string first_bytes(const std::filesystem::path& file, std::size_t most);

bool is_zip(std::string_view bytes);

/// The XML parts of a zip archive, by their paths in lower case.
std::map<std::string, Bytes> unzip_xml(std::string_view origin, std::string_view zip);

}  // namespace rewired
