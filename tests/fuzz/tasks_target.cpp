#include <algorithm>

#include "base/random.hpp"
#include "fuzz/support.hpp"
#include "fuzz/targets.hpp"
#include "output/folder/output_file.hpp"
#include "output/folder/tsv_writer.hpp"
#include "rewired/error.hpp"
#include "rewired/monitor.hpp"
#include "rewired/resumable.hpp"
#include "support/made_up_study.hpp"

namespace rewired::fuzz {
namespace {

namespace fs = std::filesystem;
using StoredFiles = std::vector<std::pair<fs::path, std::string>>;

Job small_job(std::int64_t seed) {
    return {made_up_study(4, 10), {.case_group = "case", .method = {"fisher"}, .permutations = 4, .seed = seed}};
}

StoredFiles shard_files(std::int64_t seed) {
    const fs::path folder = fresh_folder();
    for (const char* part : {"1/2", "2/2"}) run_shard(small_job(seed), part, folder, "");
    StoredFiles files;
    for (const auto& entry : fs::recursive_directory_iterator(folder)) {
        if (entry.is_regular_file()) files.emplace_back(entry, read_whole_file(entry));
    }
    std::ranges::sort(files);
    return files;
}

std::string all_tables(const Results& results) {
    std::string text;
    for (const auto& [name, table] : results.tables) text += tsv_text(table);
    return text;
}

/// Each line is an accident, a letter for the file, and a letter or text that says where or with what.
void damage(StoredFiles& files, const StoredFiles& strangers, std::string_view accidents) {
    while (!accidents.empty()) {
        const std::string_view line = take_until('\n', accidents);
        if (line.size() < 3) continue;
        const auto letter = [&](int place, std::size_t count) {
            return static_cast<std::size_t>(line[place] - 'a') % count;
        };
        std::string& bytes = files[letter(1, files.size())].second;
        const std::size_t place = bytes.size() * letter(2, 26) / 26;
        if (line[0] == 't') bytes.resize(place);
        if (line[0] == 'w') bytes.replace(place, line.size() - 3, line.substr(3));
        if (line[0] == 'c') bytes = files[letter(2, files.size())].second;
        if (line[0] == 's') bytes = strangers[letter(2, files.size())].second;
    }
}

}  // namespace

/// Shards and checkpoints that were truncated, written over, or copied from each other or from a stranger's job.
/// A resumed run must give the right results all the same. A merge may refuse instead.
void resume_damaged_tasks(std::string_view input) {
    supervise(1, {}, [&] {
        static const StoredFiles whole = shard_files(1), strangers = shard_files(2);
        static const std::string right = [] {
            Job job = small_job(1);
            return all_tables(run_into_folder(job, fresh_folder(), false, ""));
        }();
        StoredFiles files = whole;
        damage(files, strangers, input);
        const fs::path folder = fresh_folder(), checkpoint = folder / "out" / ".checkpoint";
        create_directories(checkpoint);
        for (const auto& [file, bytes] : files) {
            create_directories(file.parent_path());
            write_file(file, bytes);
            write_file(checkpoint / file.filename(), bytes);
        }
        Job job = small_job(1);
        try {
            require(all_tables(run_into_folder(job, folder / "out", false, "")) == right);
        } catch (const InputError&) {
            require(false);
        }
        require(all_tables(merge_shards({folder})) == right);
    });
}

}  // namespace rewired::fuzz
