#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>

namespace rewired {

/// Writes beside `file` and then renames, so that the file appears whole or not at all.
void write_whole_file(const std::filesystem::path& file, std::string_view bytes);

/// Writes in place, for a caller that renames later. Throws `std::filesystem::filesystem_error`.
void write_file(const std::filesystem::path& file, std::string_view bytes);

/// Throws `std::runtime_error` with the cause and the fix.
[[noreturn]] void fail_to_write(const std::filesystem::path& place, std::error_code cause);

/// The bytes of a file that this program wrote. Throws `InputError` if it cannot be read.
std::string read_whole_file(const std::filesystem::path& file);

}  // namespace rewired
