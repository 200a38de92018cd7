#include <fmt/format.h>

#include "base/fail.hpp"
#include "base/progress.hpp"
#include "base/stopwatch.hpp"
#include "output/folder/task_store.hpp"
#include "rewired/folder.hpp"
#include "rewired/resumable.hpp"

namespace rewired {
namespace {

/// A run that ends sooner than this writes no checkpoint.
constexpr double seconds_before_checkpoints = 0.5;

}  // namespace

struct Collector::State {
    Job& job;
    std::filesystem::path folder;
    bool replace;
    std::optional<FolderLock> lock{};
    std::optional<TaskStore> store{};
    std::vector<std::size_t> left{};
    Stopwatch watch{};

    [[nodiscard]] std::filesystem::path checkpoint() const { return folder / ".checkpoint"; }
};

Collector::Collector(Job& job, const std::filesystem::path& folder, bool replace)
    : state_(new State{job, folder, replace}) {
    State& state = *state_;
    if (!folder.empty()) {
        state.lock.emplace(folder);
        check_results_folder(folder, replace);
        if (exists(state.checkpoint()) && !is_directory(state.checkpoint()))
            refuse("{} is in the way of the run's checkpoints. Move it, or choose another --out.",
                   state.checkpoint().string());
        if (exists(state.checkpoint())) state.store.emplace(state.checkpoint(), job.fingerprint());
    }
    for (std::size_t task = 0; task < job.task_count(); ++task) {
        if (const auto output = state.store ? state.store->get(task) : std::nullopt) {
            job.absorb(task, *output);
        } else {
            state.left.push_back(task);
        }
    }
    if (const std::size_t done = job.task_count() - state.left.size(); done > 0)
        announce(fmt::format("Resuming from a checkpoint: {} of {} tasks are done.", done, job.task_count()));
}

Collector::~Collector() = default;

const std::vector<std::size_t>& Collector::tasks_left() const {
    return state_->left;
}

void Collector::add(std::size_t task, std::string_view output) {
    State& state = *state_;
    if (state.lock && !state.store && state.watch.seconds() > seconds_before_checkpoints)
        state.store.emplace(state.checkpoint(), state.job.fingerprint());
    if (state.store) state.store->put(task, output);
    state.job.absorb(task, output);
}

Results Collector::finish(const std::string& command) {
    State& state = *state_;
    Results results = state.job.finish();
    results.set_command(command);
    if (state.folder.empty()) return results;
    save_results(results, state.folder, state.replace);
    TaskStore::clear(state.checkpoint());
    return results;
}

Job job_for_folder(const std::function<Study()>& read, const Options& options) {
    if (options.shard.empty() && std::filesystem::exists(options.out)) check_results_folder(options.out, options.force);
    return {read(), options};
}

Results run_into_folder(Job& job, const std::filesystem::path& folder, bool replace, const std::string& command) {
    Collector collector(job, folder, replace);
    job.run_tasks(collector.tasks_left(),
                  [&](std::size_t task, const std::string& output) { collector.add(task, output); });
    return collector.finish(command);
}

}  // namespace rewired
