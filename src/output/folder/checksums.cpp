#include "output/folder/checksums.hpp"

#include <algorithm>
#include <chrono>
#include <nlohmann/json.hpp>

#include "base/fail.hpp"
#include "io/source.hpp"
#include "output/folder/folder_files.hpp"
#include "output/folder/output_file.hpp"
#include "output/folder/tsv_writer.hpp"

namespace rewired {
namespace {

using RecordJson = nlohmann::ordered_json;

constexpr auto record_file = "run.json";

/// Takes the checksums out of the record. They are null in a folder of release 0.1.0.
RecordJson take_checksums(RecordJson& record) {
    RecordJson checksums = record.value("checksums", RecordJson());
    record.erase("checksums");
    return checksums.is_object() ? checksums : RecordJson();
}

/// Without a checksum: saved well after the record, or saved by a spreadsheet, which adds the document's properties.
bool seems_edited(const std::filesystem::path& folder, const std::string& file) {
    return last_write_time(folder / file) > last_write_time(folder / record_file) + std::chrono::seconds(30) ||
           (file.ends_with(".xlsx") && read_whole_file(folder / file).find("docProps/") != std::string::npos);
}

bool is_ranked(const Table& edges) {
    const auto& scores = edges.get<Numbers>("score");
    return std::ranges::adjacent_find(scores, std::less{}) == scores.end();
}

}  // namespace

std::string with_checksums(const std::string& record, const std::map<std::string, std::string>& checksums) {
    RecordJson json = RecordJson::parse(record);
    const std::string own = checksum_of(json.dump());
    json["checksums"] = checksums;
    json["checksums"][record_file] = own;
    return json.dump(2) + "\n";
}

std::vector<std::string> edited_files(const std::filesystem::path& folder, std::vector<std::string> files) {
    RecordJson record = RecordJson::parse(read_whole_file(folder / record_file));
    RecordJson checksums = take_checksums(record);
    const bool has_checksums = !checksums.is_null();
    std::erase_if(files, [&](const std::string& file) {
        if (!exists(folder / file)) return true;
        return has_checksums ? checksums[file] == checksum_of(read_whole_file(folder / file))
                             : !seems_edited(folder, file);
    });
    if (has_checksums && checksums[record_file] != checksum_of(record.dump())) files.emplace_back(record_file);
    return files;
}

void check_tables_unedited(const Results& loaded, const std::filesystem::path& folder) {
    RecordJson record = RecordJson::parse(read_whole_file(folder / record_file));
    RecordJson checksums = take_checksums(record);
    const bool has_checksums = !checksums.is_null();
    for (const auto& [name, table] : loaded.tables) {
        const std::string file = table_file(name);
        const auto is_written = [&](const std::string& text) { return checksums[file] == checksum_of(text); };
        if (has_checksums ? is_written(read_whole_file(folder / file)) || is_written(tsv_text(table))
                          : name != "edges" || is_ranked(table))
            continue;
        refuse(
            "{} has been sorted or edited since the run wrote it, so it no longer fits the other results. Restore it, "
            "or "
            "run the analysis again; edit only copies.",
            (folder / file).string());
    }
}

}  // namespace rewired
