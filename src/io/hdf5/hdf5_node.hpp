#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "io/source.hpp"

namespace rewired {

/// A group or dataset of an HDF5 file. Whatever cannot be read is refused as damage. One file is open at a time,
/// since the library need not be safe for threads.
class Hdf5Node {
public:
    /// The root of the file.
    explicit Hdf5Node(const Source& source);

    /// `path` may have several steps.
    [[nodiscard]] bool has(const std::string& path) const;
    [[nodiscard]] Hdf5Node at(const std::string& path) const;
    [[nodiscard]] bool is_group() const;
    [[nodiscard]] std::vector<std::string> children() const;
    /// Empty if it is absent or is not text.
    [[nodiscard]] std::vector<std::string> attribute(const std::string& name) const;

    [[nodiscard]] std::vector<std::size_t> shape() const;
    /// Text, numbers or truth values as names, with NaN as an empty one. Empty for other types.
    [[nodiscard]] std::vector<std::string> texts() const;
    /// For `double`, `std::int32_t` and `std::int64_t`.
    template <typename Number>
    [[nodiscard]] std::vector<Number> numbers() const;

    [[noreturn]] void refuse_damage(std::string_view fault) const;

private:
    struct File;

    Hdf5Node(std::shared_ptr<File> file, std::string path);
    [[nodiscard]] std::size_t checked_size(std::size_t bytes_each) const;

    std::shared_ptr<File> file_;
    std::string path_;
    std::shared_ptr<const std::int64_t> object_;
};

}  // namespace rewired
