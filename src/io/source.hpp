#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "io/text/bytes.hpp"
#include "rewired/read.hpp"

namespace rewired {

/// The content of a file or pipe, decompressed.
struct Source {
    /// Empty for content that came from memory.
    std::filesystem::path path;
    /// The path, for messages.
    std::string origin;
    Bytes content;
};

/// As in `crc32:1c291ca3`.
std::string checksum_of(std::string_view bytes);

/// Opens a file and records its checksum in the log.
Source open_source(const std::filesystem::path& file, std::string_view role, ReadingLog& log);

/// The content as UTF-8 without a byte-order mark. Refuses empty files, and binary ones with advice for their kind.
Bytes text_of(const Source& source);

/// The files and folders in a folder, sorted and without hidden ones.
std::vector<std::filesystem::path> folder_entries(const std::filesystem::path& folder);

}  // namespace rewired
