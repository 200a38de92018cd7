#include <archive.h>
#include <archive_entry.h>

#include "fuzz/support.hpp"
#include "fuzz/targets.hpp"
#include "io/formats/formats.hpp"

namespace rewired::fuzz {

/// The XML parts of a workbook. They are zipped here, since a changed byte in an archive would only fail its checksum.
void read_workbook_parts(std::string_view input) {
    std::string zip(input.size() + 4096, '\0');
    std::size_t used = 0;
    archive* writer = archive_write_new();
    archive_write_set_format_zip(writer);
    archive_write_zip_set_compression_store(writer);
    archive_write_open_memory(writer, zip.data(), zip.size(), &used);
    for (const char* path : {"xl/sheet.xml", "xl/sharedStrings.xml", "xl/styles.xml", "xl/workbook.xml",
                             "xl/_rels/workbook.xml.rels", "xl/other.xml"}) {
        const std::string_view part = take_until('\f', input);
        archive_entry* entry = archive_entry_new();
        archive_entry_set_pathname(entry, path);
        archive_entry_set_filetype(entry, AE_IFREG);
        archive_write_header(writer, entry);
        archive_write_data(writer, part.data(), part.size());
        archive_entry_free(entry);
    }
    require(archive_write_free(writer) == ARCHIVE_OK);
    zip.resize(used);

    const Source source{.origin = "file", .content = {zip}};
    StudyParts parts;
    parts.matrices = {parse_matrix(source, {}, nullptr, parts.log)};
    checked_study(std::move(parts));
    parse_samples(source, {});
    ReadingLog log;
    require_utf8(parse_gene_list(source, nullptr, log).names);
}

}  // namespace rewired::fuzz
