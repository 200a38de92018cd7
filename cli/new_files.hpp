#pragma once

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "base/fail.hpp"
#include "output/folder/output_file.hpp"

namespace rewired::cli {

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
