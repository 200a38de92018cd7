#pragma once

#include <filesystem>
#include <string_view>

#include "output/folder/run_json.hpp"
#include "rewired/table.hpp"

namespace rewired {

/// The inverse of `tsv_text`. Throws `InputError` if the file no longer has this shape.
Table load_tsv(const std::filesystem::path& file, const TableShape& shape);

[[noreturn]] void refuse_changed(const std::filesystem::path& file, std::string_view cause);

}  // namespace rewired
