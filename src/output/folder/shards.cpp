#include <algorithm>
#include <cstdio>
#include <map>

#include "base/bytes.hpp"
#include "base/fail.hpp"
#include "base/text.hpp"
#include "output/folder/task_store.hpp"
#include "rewired/resumable.hpp"

namespace rewired {
namespace {

namespace fs = std::filesystem;

/// Written last, so a shard that has it is finished.
constexpr auto shard_record = "shard.bin";

std::string job_file(const std::string& fingerprint) {
    return fingerprint + ".job";
}

struct Shard {
    std::size_t part = 0;
    std::size_t parts = 0;
    std::string fingerprint;
    std::string command;
    fs::path folder;
};

Shard parse_shard(const std::string& text) {
    Shard shard;
    char rest = 0;
    if (std::sscanf(text.c_str(), "%6zu/%6zu%c", &shard.part, &shard.parts, &rest) != 2 || shard.part < 1 ||
        shard.part > shard.parts || text.find('-') != std::string::npos) {
        refuse("--shard is '{}'. Give K/N with K from 1 to N, such as 3/10.", text);
    }
    return shard;
}

/// A folder that is a shard, or the shards inside it.
std::vector<fs::path> shard_folders(const fs::path& folder) {
    if (!fs::is_directory(folder)) refuse("{} is not a folder. Give the --out folders of the shards.", folder.string());
    if (fs::exists(folder / shard_record)) return {folder};
    std::vector<fs::path> found;
    for (const auto& entry : fs::directory_iterator(folder)) {
        if (fs::exists(entry.path() / shard_record)) found.push_back(entry.path());
    }
    std::ranges::sort(found);
    return found;
}

[[noreturn]] void refuse_damaged(const fs::path& folder) {
    refuse("The shard in {} is damaged. Run it again.", folder.string());
}

std::map<std::size_t, Shard> find_shards(const std::vector<fs::path>& folders) {
    std::map<std::size_t, Shard> shards;
    for (const fs::path& given : folders) {
        for (const fs::path& folder : shard_folders(given)) {
            Shard shard{.folder = folder};
            const auto record = read_sealed(folder / shard_record);
            if (!record) refuse_damaged(folder);
            unpack(*record, shard.part, shard.parts, shard.fingerprint, shard.command);
            const Shard& first = shards.empty() ? shard : shards.begin()->second;
            if (shard.parts != first.parts || shard.fingerprint != first.fingerprint) {
                refuse(
                    "Shard {}/{} in {} does not match shard {}/{} in {}: they differ in input, options, number of "
                    "shards or version. Run them all with one command.",
                    shard.part, shard.parts, folder.string(), first.part, first.parts, first.folder.string());
            }
            shards[shard.part] = shard;
        }
    }
    if (shards.empty()) {
        refuse("There is no finished shard in {}. Make them with `rewired run --shard K/N`.", folders.front().string());
    }
    return shards;
}

}  // namespace

fs::path run_shard(const Job& job, const std::string& shard_text, const fs::path& folder, const std::string& command) {
    const Shard shard = parse_shard(shard_text);
    fs::path own = folder / fmt::format("shard-{}-of-{}", shard.part, shard.parts);
    const FolderLock lock(own);
    const std::string fingerprint = job.fingerprint();
    const TaskStore store(own, fingerprint);
    std::vector<std::size_t> left;
    for (std::size_t task = shard.part - 1; task < job.task_count(); task += shard.parts) {
        if (!store.get(task)) left.push_back(task);
    }
    job.run_tasks(left, [&](std::size_t task, const std::string& output) { store.put(task, output); });
    fs::remove(own / shard_record);
    // The merge fits the real groups, so one shard carries the data.
    if (shard.part == 1) write_sealed(own / job_file(fingerprint), job.to_bytes());
    write_sealed(own / shard_record, pack(shard.part, shard.parts, fingerprint, command));
    return own;
}

Results merge_shards(const std::vector<fs::path>& folders) {
    const std::map<std::size_t, Shard> shards = find_shards(folders);
    const Shard& first = shards.begin()->second;
    std::vector<std::string> absent;
    for (std::size_t part = 1; part <= first.parts; ++part) {
        if (!shards.contains(part)) absent.push_back(fmt::format("{}/{}", part, first.parts));
    }
    if (!absent.empty()) {
        refuse("Missing or unfinished: shard {}. Run what is missing, and give every shard's folder.",
               examples(absent, 20));
    }
    const auto bytes = read_sealed(first.folder / job_file(first.fingerprint));
    if (!bytes) refuse_damaged(first.folder);
    Job job = Job::from_bytes(*bytes);
    for (std::size_t task = 0; task < job.task_count(); ++task) {
        const Shard& shard = shards.at(task % first.parts + 1);
        const auto output = TaskStore(shard.folder, shard.fingerprint).get(task);
        if (!output) refuse_damaged(shard.folder);
        job.absorb(task, *output);
    }
    Results results = job.finish();
    results.set_command(first.command);
    results.record.options.shard.clear();
    for (Results& level : results.levels) level.record.options.shard.clear();
    return results;
}

}  // namespace rewired
