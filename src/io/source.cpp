#include "io/source.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <boost/nowide/utf/convert.hpp>
#include <cerrno>
#include <system_error>

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "base/progress.hpp"
#include "io/limits.hpp"
#include "io/text/cells.hpp"
#include "io/text/compression.hpp"

namespace rewired {
namespace {

using namespace std::string_view_literals;

[[noreturn]] void refuse_unreadable(std::string_view origin) {
    refuse("cannot read {}: {}. Check the path and its permissions.", origin, std::generic_category().message(errno));
}

struct OpenFile {
    int descriptor;

    explicit OpenFile(const std::filesystem::path& file) : descriptor(open(file.c_str(), O_RDONLY | O_CLOEXEC)) {}
    OpenFile(const OpenFile&) = delete;
    OpenFile& operator=(const OpenFile&) = delete;
    ~OpenFile() {
        if (descriptor >= 0) close(descriptor);
    }
};

Bytes read_stream(std::string_view origin, int descriptor) {
    return gather_bytes(origin, [&](std::span<char> space, std::size_t so_far) -> std::size_t {
        check_expansion(origin, so_far, so_far);
        for (;; check_cancelled()) {
            pollfd waiting{.fd = descriptor, .events = POLLIN};
            if (poll(&waiting, 1, 100) == 0) continue;  // A silent pipe must not block Ctrl-C.
            const ssize_t count = read(descriptor, space.data(), space.size());
            if (count >= 0) return count;
            if (errno != EINTR) refuse_unreadable(origin);
        }
    });
}

/// Empty if the file cannot be mapped.
Bytes map_file(int descriptor, std::size_t size) {
    void* address = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (address == MAP_FAILED) return {};
    return {{static_cast<const char*>(address), size}, {address, [size](void* start) { munmap(start, size); }}, true};
}

/// Excel's "Unicode text" is UTF-16, with the low byte first.
Bytes from_utf16(std::string_view bytes) {
    std::u16string units(bytes.size() / 2, 0);
    for (std::size_t k = 0; k < units.size(); ++k) {
        units[k] = static_cast<unsigned char>(bytes[2 * k]) | static_cast<unsigned char>(bytes[2 * k + 1]) << 8;
    }
    const auto text = std::make_shared<std::string>(
        boost::nowide::utf::convert_string<char>(units.data(), units.data() + units.size()));
    return {*text, text};
}

void refuse_binary(std::string_view origin, std::string_view bytes) {
    struct Kind {
        std::size_t offset;
        std::string_view magic;
        std::string_view advice;
    };
    constexpr std::array kinds = {
        Kind{0, "\xd0\xcf\x11\xe0", "an old or password-protected Excel file. Save it as a plain .xlsx or as CSV"},
        Kind{0, "X\n\0\0"sv, "an R object. Load it in R and use the R package, or write it out with write.csv"},
        Kind{0, "RDX", "an R workspace. Load it in R and use the R package, or write it out with write.csv"},
        Kind{0, "PAR1", "a Parquet file. Load it in Python or R and use the package there, or save it as CSV"},
        Kind{257, "ustar", "a tar archive. Unpack it, and give the file or folder inside"},
        Kind{0, "", "not UTF-8 text, or not in a format that can be given here. Save it as CSV UTF-8"}};
    if (bytes.substr(0, 4096).find('\0') == std::string_view::npos) return;
    for (const Kind& kind : kinds) {
        if (bytes.substr(std::min(kind.offset, bytes.size())).starts_with(kind.magic))
            refuse("{} is {}.", origin, kind.advice);
    }
}

}  // namespace

std::string checksum_of(std::string_view bytes) {
    constexpr std::size_t block = 1 << 23;
    std::vector<uLong> sums((bytes.size() + block - 1) / block);
    parallel_for(std::ssize(sums), [&](std::int64_t k) {
        const std::string_view part = bytes.substr(k * block, block);
        sums[k] = crc32_z(0, reinterpret_cast<const Bytef*>(part.data()), part.size());
    });
    uLong sum = 0;
    for (std::size_t k = 0; k < sums.size(); ++k)
        sum = crc32_combine(sum, sums[k], bytes.substr(k * block, block).size());
    return fmt::format("crc32:{:08x}", sum);
}

Source open_source(const std::filesystem::path& file, std::string_view role, ReadingLog& log) {
    const std::string origin = valid_utf8(file.string());
    const OpenFile opened(file);
    struct stat status{};
    if (opened.descriptor < 0 || fstat(opened.descriptor, &status) != 0) refuse_unreadable(origin);
    check_expansion(origin, status.st_size, status.st_size);
    Bytes stored = S_ISREG(status.st_mode) ? map_file(opened.descriptor, status.st_size) : Bytes{};
    if (!stored.is_mapped) stored = read_stream(origin, opened.descriptor);
    const Bytes content = decompressed(origin, stored);
    log.inputs.push_back({std::string(role), origin, checksum_of(stored.view)});
    return {file, origin, content};
}

Bytes text_of(const Source& source) {
    Bytes text = source.content.view.starts_with("\xff\xfe") ? from_utf16(source.content.view) : source.content;
    if (text.view.starts_with("\xef\xbb\xbf")) text.view.remove_prefix(3);
    refuse_binary(source.origin, text.view);
    if (text.view.find_first_not_of(" \t\r\n") == std::string_view::npos) {
        refuse("{} is empty. Export or download it again.", source.origin);
    }
    return text;
}

std::vector<std::filesystem::path> folder_entries(const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> entries;
    std::error_code unreadable;
    for (const auto& entry : std::filesystem::directory_iterator(folder.empty() ? "." : folder, unreadable)) {
        if (!entry.path().filename().string().starts_with('.')) entries.push_back(folder / entry.path().filename());
    }
    std::ranges::sort(entries);
    return entries;
}

}  // namespace rewired
