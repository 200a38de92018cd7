#pragma once

#include <zlib.h>

#include <chrono>
#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "base/fail.hpp"
#include "output/folder/output_file.hpp"

namespace rewired::cli {

/// A plain table has no room for a checksum, so the fraction of a second in its time of change holds one. On a file
/// system that drops it, or in a copy, the file counts as the user's.
inline std::filesystem::file_time_type stamped_time(std::filesystem::file_time_type time, std::string_view text) {
    const uLong sum = crc32_z(0, reinterpret_cast<const Bytef*>(text.data()), text.size());
    return std::chrono::floor<std::chrono::seconds>(time) + std::chrono::nanoseconds(1 + sum % 999'999'999);
}

inline void stamp(const std::filesystem::path& file, std::string_view text) {
    std::error_code unsupported;
    const auto time = last_write_time(file, unsupported);
    last_write_time(file, stamped_time(time, text) - std::chrono::seconds(stamped_time(time, text) > time ? 1 : 0),
                    unsupported);
}

/// Whether we wrote the file and nobody has changed it since.
inline bool is_stamped(const std::filesystem::path& file) {
    const auto time = last_write_time(file);
    return time == stamped_time(time, read_whole_file(file));
}

/// Writes each name's text into `folder`, or nothing at all if one exists and may not be replaced.
inline void write_new_files(const std::filesystem::path& folder,
                            const std::vector<std::pair<std::string, std::string>>& files, bool replace) {
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) refuse("cannot make the folder {}: {}. Choose another --out.", folder.string(), error.message());
    for (const auto& [name, text] : files) {
        if (replace || !std::filesystem::exists(folder / name)) continue;
        refuse("{} exists. Choose another --out, or add --force to replace it.", (folder / name).string());
    }
    for (const auto& [name, text] : files) write_whole_file(folder / name, text);
}

}  // namespace rewired::cli
