#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "io/source.hpp"

namespace rewired {

/// A group or dataset of an HDF5 file. Whatever cannot be read is refused as damage. A damaged file can crash or hang
/// the library, so that runs in a process of its own.
class Hdf5Node {
public:
    /// The root of the file.
    explicit Hdf5Node(const Source& source);

    /// `path` may have several steps.
    [[nodiscard]] bool has(const std::string& path) const;
    [[nodiscard]] Hdf5Node at(const std::string& path) const;
    [[nodiscard]] bool is_group() const { return description_[0] == "group"; }
    [[nodiscard]] std::vector<std::string> children() const;
    /// Empty if it is absent.
    [[nodiscard]] std::vector<std::string> attribute(const std::string& name) const;

    [[nodiscard]] std::vector<std::size_t> shape() const;
    /// The number of cells, if it is one that measurements can have and they can be read.
    [[nodiscard]] std::size_t size() const;
    /// Text, numbers or truth values as names, with NaN as an empty one. Empty for other types.
    [[nodiscard]] std::vector<std::string> texts() const;
    /// A box of at most `hdf5_block` cells, as `double`, `std::int32_t` or `std::int64_t`. It is valid until the next
    /// block of numbers of that width is read from the file.
    template <typename Number>
    [[nodiscard]] std::span<const Number> block(const std::vector<std::size_t>& starts,
                                                const std::vector<std::size_t>& sizes) const;
    /// The whole of an array with one axis.
    template <typename Number>
    [[nodiscard]] std::vector<Number> numbers() const;

    [[noreturn]] void refuse_damage(std::string_view fault) const;

private:
    struct File;

    Hdf5Node(std::shared_ptr<File> file, std::string path);
    [[nodiscard]] std::vector<std::string> ask(const std::vector<std::string>& question, std::string_view fault) const;

    std::shared_ptr<File> file_;
    std::string path_;
    std::vector<std::string> description_;
};

}  // namespace rewired
