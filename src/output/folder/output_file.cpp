#include "output/folder/output_file.hpp"

#include <cerrno>
#include <fstream>
#include <sstream>

#include "base/fail.hpp"

namespace rewired {

void write_whole_file(const std::filesystem::path& file, std::string_view bytes) {
    const std::filesystem::path partial = file.parent_path() / ("." + file.filename().string() + ".partial");
    try {
        write_file(partial, bytes);
        std::filesystem::rename(partial, file);
    } catch (const std::filesystem::filesystem_error& error) {
        std::error_code ignored;
        std::filesystem::remove(partial, ignored);
        fail_to_write(file, error.code());
    }
}

void write_file(const std::filesystem::path& file, std::string_view bytes) {
    std::ofstream out(file, std::ios::binary);
    out << bytes;
    out.close();
    if (!out) throw std::filesystem::filesystem_error("cannot write", file, {errno, std::generic_category()});
}

void fail_to_write(const std::filesystem::path& place, std::error_code cause) {
    throw std::runtime_error(fmt::format("cannot write {}: {}. Check the folder's permissions and free space.",
                                         place.string(), cause.message()));
}

std::string read_whole_file(const std::filesystem::path& file) {
    const std::ifstream in(file, std::ios::binary);
    if (!in) {
        refuse("cannot read {}: {}. Restore the file, or run the analysis again.", file.string(),
               std::generic_category().message(errno));
    }
    std::ostringstream bytes;
    bytes << in.rdbuf();
    return std::move(bytes).str();
}

}  // namespace rewired
