#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace rewired {

/// Writes bytes with a checksum, whole or not at all.
void write_sealed(const std::filesystem::path& file, std::string_view bytes);

/// What `write_sealed` wrote, or nothing if the file is missing or damaged.
std::optional<std::string> read_sealed(const std::filesystem::path& file);

/// The outputs of one job's tasks, a file each. Their names hold the job's fingerprint, so no other job finds them.
class TaskStore {
public:
    TaskStore(std::filesystem::path folder, std::string fingerprint)
        : folder_(std::move(folder)), fingerprint_(std::move(fingerprint)) {}

    void put(std::size_t task, std::string_view output) const;
    [[nodiscard]] std::optional<std::string> get(std::size_t task) const;
    /// Removes the tasks of every job, and the folder unless it holds something else.
    static void clear(const std::filesystem::path& folder);

private:
    [[nodiscard]] std::filesystem::path file_of(std::size_t task) const;

    std::filesystem::path folder_;
    std::string fingerprint_;
};

}  // namespace rewired
