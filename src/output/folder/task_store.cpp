#include "output/folder/task_store.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <fstream>
#include <sstream>

#include "output/folder/output_file.hpp"

namespace rewired {
namespace {

constexpr std::size_t seal_size = 8;

/// Covers the name too, so that a whole file in the wrong place counts as damaged.
std::string seal_of(const std::filesystem::path& file, std::string_view bytes) {
    const auto extend = [](uLong sum, std::string_view text) {
        return crc32_z(sum, reinterpret_cast<const Bytef*>(text.data()), text.size());
    };
    return fmt::format("{:08x}", extend(extend(0, file.filename().string()), bytes));
}

}  // namespace

void write_sealed(const std::filesystem::path& file, std::string_view bytes) {
    write_whole_file(file, std::string(bytes) + seal_of(file, bytes));
}

std::optional<std::string> read_sealed(const std::filesystem::path& file) {
    std::ostringstream content;
    content << std::ifstream(file, std::ios::binary).rdbuf();
    std::string bytes = std::move(content).str();
    if (bytes.size() < seal_size) return std::nullopt;
    const std::string seal = bytes.substr(bytes.size() - seal_size);
    bytes.resize(bytes.size() - seal_size);
    if (seal != seal_of(file, bytes)) return std::nullopt;
    return bytes;
}

void TaskStore::put(std::size_t task, std::string_view output) const {
    std::filesystem::create_directories(folder_);
    write_sealed(file_of(task), output);
}

std::optional<std::string> TaskStore::get(std::size_t task) const {
    return read_sealed(file_of(task));
}

void TaskStore::clear(const std::filesystem::path& folder) {
    std::error_code absent;
    bool held_tasks = false;
    for (const auto& entry : std::filesystem::directory_iterator(folder, absent)) {
        // As in 3fa9c0de-12.task, with a dot before and .partial after it while it is written.
        const std::string name = entry.path().filename().string();
        const std::string_view ending =
            std::string_view(name).substr(std::min(name.find_first_not_of(".0123456789abcdef-"), name.size()));
        if ((ending == "task" || ending == "task.partial") && name.find('-') != std::string::npos)
            held_tasks |= std::filesystem::remove(entry, absent);
    }
    if (held_tasks) std::filesystem::remove(folder, absent);
}

std::filesystem::path TaskStore::file_of(std::size_t task) const {
    return folder_ / fmt::format("{}-{}.task", fingerprint_, task);
}

}  // namespace rewired
