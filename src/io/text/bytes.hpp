#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <string_view>

namespace rewired {

/// Bytes, and whatever keeps them alive: a mapped file or a buffer. Copies share them.
struct Bytes {
    std::string_view view;
    std::shared_ptr<const void> owner;
    bool is_mapped = false;

    /// Frees the memory that this part of a mapped file takes. It is read again if it is needed.
    void release(std::string_view part) const;
};

/// Gathers a stream of unknown length. `read` fills part of the space that it is given and returns how much, or 0 at
/// the end. Its second argument is the number of bytes so far.
Bytes gather_bytes(std::string_view origin, const std::function<std::size_t(std::span<char>, std::size_t)>& read);

}  // namespace rewired
