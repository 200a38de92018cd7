// New results are written to a hidden folder. One rename then marks them complete, and they are moved into place.
// Before that rename the old results stand; after it, whoever opens the folder next can finish the move.
#include "rewired/folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <system_error>

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "base/progress.hpp"
#include "base/text.hpp"
#include "io/source.hpp"
#include "output/folder/checksums.hpp"
#include "output/folder/folder_files.hpp"
#include "output/folder/loaded_tables.hpp"
#include "output/folder/output_file.hpp"
#include "output/folder/run_json.hpp"
#include "output/folder/tsv_loader.hpp"
#include "results/retest_rows.hpp"

namespace rewired {
namespace {

namespace fs = std::filesystem;
using FileNames = std::vector<std::string>;

constexpr auto record_name = "run.json";
constexpr auto old_record_name = ".old-run.json";
constexpr auto staging_name = ".rewired-staging";
constexpr auto complete_name = ".rewired-complete";

/// Keeps other readers and writers waiting, where the file system has locks.
class FolderTurn {
public:
    explicit FolderTurn(const fs::path& folder) : descriptor_(::open(folder.c_str(), O_RDONLY | O_CLOEXEC)) {
        ::flock(descriptor_, LOCK_EX);
    }
    FolderTurn(const FolderTurn&) = delete;
    FolderTurn& operator=(const FolderTurn&) = delete;
    ~FolderTurn() { ::close(descriptor_); }

private:
    int descriptor_;
};

/// True for a dangling link too.
bool is_taken(const fs::path& path) {
    std::error_code ignored;
    return fs::exists(fs::symlink_status(path, ignored));
}

FileNames files_listed_in(const fs::path& record) {
    return is_taken(record) ? read_run_json(record).files : FileNames{};
}

/// Every step can be repeated, so this also finishes a move that was cut short.
void move_into_place(const fs::path& folder) {
    const fs::path complete = folder / complete_name;
    if (!is_taken(complete)) return;
    if (is_taken(complete / record_name)) {
        if (is_taken(folder / record_name)) fs::rename(folder / record_name, complete / old_record_name);
        const FileNames files = files_listed_in(complete / record_name);
        for (const std::string& file : files_listed_in(complete / old_record_name)) {
            if (std::ranges::count(files, file) == 0) fs::remove(folder / file);
        }
        for (const std::string& file : files) {
            fs::create_directories((folder / file).parent_path());
            if (is_taken(complete / file)) fs::rename(complete / file, folder / file);
        }
        fs::rename(complete / record_name, folder / record_name);
    }
    fs::remove_all(complete);
}

void create_folder(const fs::path& folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) refuse("cannot create the folder '{}': {}. Choose another --out.", folder.string(), error.message());
}

void check_writable(const fs::path& folder) {
    if (::access(folder.c_str(), R_OK | W_OK | X_OK) == 0) return;
    refuse("cannot write in {}: {}. Change its permissions, or choose another --out.", folder.string(),
           std::generic_category().message(errno));
}

/// Refuses to go on if writing these files would destroy finished results or a file of the user's.
void make_way(const fs::path& folder, const FileNames& files, bool replace) {
    check_writable(folder);
    move_into_place(folder);
    const FileNames ours = files_listed_in(folder / record_name);
    if (!ours.empty() && !replace) {
        refuse("{} holds finished results. Choose another --out, or add --force to replace them.", folder.string());
    }
    FileNames theirs;
    for (const std::string& file : files) {
        check_result_file_name(file);
        if (is_taken(folder / file) && std::ranges::count(ours, file) == 0) theirs.push_back(file);
    }
    if (fs::is_directory(folder / "data")) {
        check_writable(folder / "data");
    } else if (is_taken(folder / "data")) {
        theirs.emplace_back("data");
    }
    if (theirs.empty()) return;
    refuse(
        "{} holds {}, which the results would overwrite but which no finished run wrote. Choose another --out, or "
        "move {} away.",
        folder.string(), examples(theirs), theirs.size() == 1 ? "that file" : "those files");
}

std::vector<fs::path> level_folders(const Results& results, const fs::path& folder) {
    std::vector<fs::path> folders;
    if (results.record.kind != ResultsKind::overview) return folders;
    const Sheet<LevelRow> levels = sheet_of<LevelRow>(results.tables.at("levels"));
    for (const LevelRow& level : levels.rows) {
        const std::string& name = level.folder.value;
        if (name.starts_with('.') || name.find('/') != std::string::npos)
            refuse_changed(folder / table_file("levels"), "it names a folder elsewhere");
        if (!name.empty()) folders.push_back(folder / name);
    }
    return folders;
}

void stage(const Results& results, const FileNames& files, const fs::path& folder) {
    const fs::path staging = folder / staging_name;
    try {
        fs::remove_all(staging);
        fs::create_directories(staging / "data");
        std::map<std::string, std::string> checksums;
        for (const std::string& file : files) checksums[file];
        parallel_for(std::ssize(files), [&](std::int64_t k) {
            const std::string bytes = result_file_bytes(results, files[k]);
            checksums.at(files[k]) = checksum_of(bytes);
            write_file(staging / files[k], bytes);
        });
        write_file(staging / record_name, with_checksums(record_json(results), checksums));
        check_cancelled();
        fs::rename(staging, folder / complete_name);
    } catch (...) {
        std::error_code ignored;
        fs::remove_all(staging, ignored);
        throw;
    }
}

}  // namespace

void check_results_folder(const fs::path& folder, bool replace) {
    create_folder(folder);
    const FolderTurn turn(folder);
    make_way(folder, usual_result_files(), replace);
}

void save_results(const Results& results, const fs::path& folder, bool replace) {
    create_folder(folder);
    const FolderTurn turn(folder);
    const FileNames files = result_files(results);
    try {
        make_way(folder, files, replace);
        const std::vector<fs::path> levels = level_folders(results, folder);
        for (const fs::path& level : levels) check_results_folder(level, replace);
        for (std::size_t k = 0; k < results.levels.size(); ++k) save_results(results.levels[k], levels.at(k), replace);
        stage(results, files, folder);
        move_into_place(folder);
    } catch (const fs::filesystem_error& error) {
        fail_to_write(folder, error.code());
    }
}

void check_unedited(const fs::path& folder) {
    const FileNames edited = edited_files(folder, files_listed_in(folder / record_name));
    if (edited.empty()) return;
    refuse(
        "{} in {} {} been edited since the run. Write to another folder with --out, or add --force to lose the edits.",
        examples(edited), folder.string(), edited.size() == 1 ? "has" : "have");
}

Results load_results(const fs::path& folder) {
    const FolderTurn turn(folder);
    move_into_place(folder);
    if (!is_taken(folder / record_name)) {
        refuse("{} holds no finished results: it has no run.json. Name the --out folder of a finished run.",
               folder.string());
    }
    SavedRun run = read_run_json(folder / record_name);
    Results results{.record = std::move(run.record)};
    for (const auto& [name, shape] : run.tables) results.tables[name] = load_tsv(folder / table_file(name), shape);
    check_loaded_tables(results, folder);
    check_tables_unedited(results, folder);
    for (const fs::path& level : level_folders(results, folder)) results.levels.push_back(load_results(level));
    return results;
}

}  // namespace rewired
