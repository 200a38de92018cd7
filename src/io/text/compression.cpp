#include "io/text/compression.hpp"

#include <archive.h>
#include <archive_entry.h>
#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "io/limits.hpp"

namespace rewired {
namespace {

using namespace std::string_view_literals;
using Archive = std::unique_ptr<archive, decltype(&archive_read_free)>;

constexpr std::string_view gzip_magic = "\x1f\x8b";

[[noreturn]] void refuse_damaged(std::string_view origin, const char* reason) {
    refuse("{} is cut short or damaged ({}). Download or copy it again.", origin,
           reason == nullptr ? "it ends too early" : reason);
}

/// libarchive does not verify a gzip file's checksum, so gzip goes through zlib.
Bytes gunzip(std::string_view origin, std::string_view stored) {
    z_stream stream{};
    if (inflateInit2(&stream, 16 + MAX_WBITS) != Z_OK) throw std::bad_alloc();
    const std::unique_ptr<z_stream, decltype(&inflateEnd)> closer(&stream, inflateEnd);
    std::string_view rest = stored;
    bool ended = false;
    return gather_bytes(origin, [&](std::span<char> space, std::size_t so_far) {
        check_expansion(origin, stored.size() - rest.size(), so_far);
        stream.next_out = reinterpret_cast<Bytef*>(space.data());
        stream.avail_out = space.size();
        while (!ended && stream.avail_out > 0) {
            const std::size_t offered = std::min<std::size_t>(rest.size(), 1 << 30);
            stream.next_in = reinterpret_cast<const Bytef*>(rest.data());
            stream.avail_in = offered;
            const int status = inflate(&stream, Z_NO_FLUSH);
            rest.remove_prefix(offered - stream.avail_in);
            if (status != Z_OK && status != Z_STREAM_END) refuse_damaged(origin, stream.msg);
            if (status == Z_OK) continue;
            // bgzip and `cat` leave several members in a row, and tape-style writers pad with zeros.
            ended = rest.find_first_not_of('\0') == std::string_view::npos;
            inflateReset(&stream);
        }
        return space.size() - stream.avail_out;
    });
}

Archive open_archive(std::string_view origin, std::string_view stored,
                     std::initializer_list<int (*)(archive*)> supports) {
    Archive reader(archive_read_new(), archive_read_free);
    if (!reader) throw std::bad_alloc();
    for (const auto support : supports) support(reader.get());
    if (archive_read_open_memory(reader.get(), stored.data(), stored.size()) != ARCHIVE_OK) {
        refuse_damaged(origin, archive_error_string(reader.get()));
    }
    return reader;
}

/// Null after the last entry.
archive_entry* next_entry(std::string_view origin, archive* reader) {
    archive_entry* entry = nullptr;
    const int status = archive_read_next_header(reader, &entry);
    if (status < ARCHIVE_WARN) refuse_damaged(origin, archive_error_string(reader));
    return status == ARCHIVE_EOF ? nullptr : entry;
}

Bytes read_entry(std::string_view origin, archive* reader, std::size_t stored, std::size_t expanded_before) {
    return gather_bytes(origin, [&](std::span<char> space, std::size_t so_far) -> std::size_t {
        check_expansion(origin, stored, expanded_before + so_far);
        const la_ssize_t count = archive_read_data(reader, space.data(), space.size());
        if (count < 0) refuse_damaged(origin, archive_error_string(reader));
        return count;
    });
}

}  // namespace

Bytes decompressed(std::string_view origin, const Bytes& stored) {
    const std::string_view bytes = stored.view;
    if (bytes.starts_with(gzip_magic)) return gunzip(origin, bytes);
    const bool is_bzip2 = bytes.starts_with("BZh") && bytes.size() > 4 && bytes.substr(4).starts_with("1AY&SY");
    if (!is_bzip2 && !bytes.starts_with("\xfd\x37zXZ\0"sv) && !bytes.starts_with("\x28\xb5\x2f\xfd")) return stored;
    const Archive reader = open_archive(origin, bytes,
                                        {archive_read_support_filter_bzip2, archive_read_support_filter_xz,
                                         archive_read_support_filter_zstd, archive_read_support_format_raw});
    if (archive_filter_code(reader.get(), 0) == ARCHIVE_FILTER_NONE) refuse_damaged(origin, nullptr);
    if (next_entry(origin, reader.get()) == nullptr) return {};
    return read_entry(origin, reader.get(), bytes.size(), 0);
}

std::string first_bytes(const std::filesystem::path& file, std::size_t most) {
    const Archive reader(archive_read_new(), archive_read_free);
    if (!reader) throw std::bad_alloc();
    for (const auto support :
         {archive_read_support_filter_gzip, archive_read_support_filter_bzip2, archive_read_support_filter_xz,
          archive_read_support_filter_zstd, archive_read_support_format_raw})
        support(reader.get());
    archive_entry* entry = nullptr;
    if (archive_read_open_filename(reader.get(), file.c_str(), most) != ARCHIVE_OK ||
        archive_read_next_header(reader.get(), &entry) != ARCHIVE_OK)
        return {};
    std::string bytes(most, '\0');
    bytes.resize(std::max<la_ssize_t>(archive_read_data(reader.get(), bytes.data(), most), 0));
    return bytes;
}

bool is_zip(std::string_view bytes) {
    return bytes.starts_with("PK\x03\x04");
}

std::map<std::string, Bytes> unzip_xml(std::string_view origin, std::string_view zip) {
    constexpr std::size_t most_parts = 10'000;
    const Archive reader = open_archive(origin, zip, {archive_read_support_format_zip_seekable});
    std::map<std::string, Bytes> parts;
    std::size_t expanded = 0;
    while (archive_entry* entry = next_entry(origin, reader.get())) {
        const char* spelled = archive_entry_pathname(entry);
        const std::string path = lower_case(spelled == nullptr ? "" : spelled);
        if (!path.ends_with(".xml") && !path.ends_with(".rels")) continue;
        if (parts.size() == most_parts)
            refuse("{} has over {}. Save the sheet alone.", origin, count_of(most_parts, "part"));
        parts[path] = read_entry(origin, reader.get(), zip.size(), expanded);
        expanded += parts[path].view.size();
    }
    return parts;
}

}  // namespace rewired
