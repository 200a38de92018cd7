#include "io/text/bytes.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <new>

#include "base/progress.hpp"
#include "io/limits.hpp"

namespace rewired {
namespace {

/// `realloc` moves a large block without copying it, where a growing vector would hold two copies.
struct GrowingBuffer {
    char* data = nullptr;
    std::size_t capacity = 0;

    GrowingBuffer() = default;
    GrowingBuffer(const GrowingBuffer&) = delete;
    GrowingBuffer& operator=(const GrowingBuffer&) = delete;
    ~GrowingBuffer() { std::free(data); }

    void reserve(std::size_t size) {
        if (size <= capacity) return;
        void* larger = std::realloc(data, size + size / 4);
        if (larger == nullptr) throw std::bad_alloc();
        data = static_cast<char*>(larger);
        capacity = size + size / 4;
    }
};

}  // namespace

void Bytes::release(std::string_view part) const {
    if (!is_mapped) return;
    const std::size_t into_page = reinterpret_cast<std::uintptr_t>(part.data()) % sysconf(_SC_PAGESIZE);
    madvise(const_cast<char*>(part.data() - into_page), into_page + part.size(), MADV_DONTNEED);
}

Bytes gather_bytes(std::string_view origin, const std::function<std::size_t(std::span<char>, std::size_t)>& read) {
    constexpr std::size_t step = 1 << 18;
    const auto buffer = std::make_shared<GrowingBuffer>();
    for (std::size_t size = 0;;) {
        check_cancelled();
        check_memory(origin, 2.0 * size);  // What is read from the text takes as much again.
        buffer->reserve(size + step);
        const std::size_t count = read({buffer->data + size, step}, size);
        if (count == 0) return {{buffer->data, size}, buffer};
        size += count;
    }
}

}  // namespace rewired
