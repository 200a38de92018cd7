#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>
#include <numeric>

#include "analysis/method_results.hpp"
#include "analysis/method_run.hpp"
#include "analysis/pathways.hpp"
#include "analysis/pathways/saved_scores.hpp"
#include "base/bytes.hpp"
#include "base/fail.hpp"
#include "base/machine.hpp"
#include "base/parallel.hpp"
#include "base/progress.hpp"
#include "base/stopwatch.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "methods/catalog.hpp"
#include "results/agreement.hpp"
#include "rewired/run.hpp"

namespace rewired {

template <typename Archive>
void serialize(Archive& archive, InputFile& file) {
    archive(file.role, file.path, file.checksum);
}

template <typename Archive>
void serialize(Archive& archive, GeneSet& set) {
    archive(set.name, set.description, set.genes);
}

namespace {

using OptionWords = std::vector<std::vector<std::string>>;

/// Tasks that together need more than this run one at a time, with the threads inside each.
constexpr double memory_for_parallel_tasks = 0x1p29;
/// A penalty path has little for a second thread to do, so running several is worth more memory.
constexpr double memory_for_parallel_paths = 0x1p32;
constexpr double long_run_seconds = 10;

OptionWords words_of(const Options& options) {
    OptionWords words;
    for (const OptionDescription& option : option_descriptions()) words.push_back(option_words(options, option));
    return words;
}

Options options_from(const OptionWords& words) {
    Options options;
    for (std::size_t k = 0; k < words.size(); ++k) {
        if (!words[k].empty()) set_option(options, option_descriptions()[k].name, words[k]);
    }
    return options;
}

std::size_t hash_of(const Samples& values) {
    return std::hash<std::string_view>()({reinterpret_cast<const char*>(values.data()), values.size() * sizeof(float)});
}

void append_hashes(const Groups& groups, std::string& out) {
    out += pack(hash_of(groups.cases()), hash_of(groups.control()));
    for (const Groups& platform : groups.platforms) append_hashes(platform, out);
    for (const CisEffect& effect : groups.cis_effects) out += pack(effect.correlations);
}

void check_platforms(const Study& study, const Options& options) {
    const auto pools = [](const std::string& method) { return method_named(method).provides(Feature::platforms); };
    if (study.platforms.empty() || std::ranges::any_of(options.method, pools)) return;
    refuse(
        "{} would ignore {}: only tdjgl takes several expression files. Give one file, add other layers with --omics, "
        "or use --method tdjgl.",
        examples(options.method), study.platforms.front().origin);
}

void note_unused_options(const Options& options, std::vector<std::string>& notes) {
    for (const OptionDescription& option : option_descriptions()) {
        const auto reads = [&](const std::string& method) { return option.is_read_by(method); };
        const bool no_permutations = option.name == "permutations" && options.permutations == 0;
        if (std::ranges::any_of(options.method, reads) || no_permutations ||
            option_words(options, option) == option_words({}, option))
            continue;
        notes.push_back(fmt::format("--{} has no effect on {}. It is for {}.", option.name, examples(options.method),
                                    examples({option.methods.begin(), option.methods.end()}, option.methods.size())));
    }
}

}  // namespace

struct Job::State {
    Options options;
    Cohort cohort;
    std::vector<GeneSet> gene_sets;
    std::vector<InputFile> inputs;
    std::vector<MethodRun> runs;
    std::size_t absorbed = 0;
    /// Outputs that came before their turn.
    std::map<std::size_t, std::string> early;
    /// Empty until it is asked for.
    std::string fingerprint;
    double preparing_seconds = 0;
    Stopwatch since_prepared;

    void plan_runs() {
        for (const std::string& method : options.method) runs.emplace_back(cohort, options, method);
    }

    /// The method that a task belongs to, and its number there.
    std::pair<MethodRun&, std::int64_t> locate(std::int64_t task) {
        for (MethodRun& run : runs) {
            if (task < run.task_count()) return {run, task};
            task -= run.task_count();
        }
        throw std::out_of_range("the job has no such task");
    }

    [[nodiscard]] double task_memory() const {
        double most = 0;
        for (const MethodRun& run : runs) most = std::max(most, run.task_memory());
        return most;
    }

    [[nodiscard]] int tasks_at_once() const {
        const bool paths =
            std::ranges::any_of(runs, [](const MethodRun& run) { return run.method().penalised() != nullptr; });
        const double fitting =
            std::min(paths ? memory_for_parallel_paths : memory_for_parallel_tasks, usable_memory() / 2) /
            task_memory();
        return static_cast<int>(std::clamp<double>(fitting, 1, thread_count()));
    }

    [[nodiscard]] std::string plan_sentence() const {
        const auto cases = std::ranges::count(cohort.condition.groups, 1);
        const double data = 2 * sizeof(float) * static_cast<double>(cohort.values.size());
        return fmt::format("Running {} on {}: {} ({}) against {} ({}), in about {} of memory.",
                           examples(options.method), count_of(cohort.genes.size(), "gene"), cohort.condition.levels[1],
                           count_of(cases, "sample"), cohort.condition.levels[0],
                           count_of(std::ssize(cohort.samples) - cases, "sample"),
                           byte_size(data + tasks_at_once() * task_memory()));
    }
};

Job::Job(Study study, const Options& options) : state_(std::make_unique<State>()) {
    validate(options);
    check_platforms(study, options);
    note_unused_options(options, study.notes);
    const Stopwatch watch;
    State& state = *state_;
    state.options = options;
    state.gene_sets = study.gene_sets;
    state.inputs = std::move(study.inputs);
    state.cohort = std::move(assemble_cohorts(std::move(study), options).front());
    if (!state.gene_sets.empty()) check_gene_sets(state.gene_sets, state.cohort);
    std::ranges::for_each(state.cohort.notes, announce);
    state.plan_runs();
    for (const MethodRun& run : state.runs) std::ranges::for_each(run.notes(), announce);
    announce(state.plan_sentence());
    state.preparing_seconds = watch.seconds();
    state.since_prepared = {};
}

Job::Job(std::unique_ptr<State> state) : state_(std::move(state)) {}
Job::Job(Job&&) noexcept = default;
Job& Job::operator=(Job&&) noexcept = default;
Job::~Job() = default;

std::string Job::to_bytes() const {
    const State& state = *state_;
    return pack(std::string(version()), words_of(state.options), cohort_to_bytes(state.cohort), state.gene_sets,
                state.inputs);
}

Job Job::from_bytes(std::string_view bytes) {
    std::string written_by;
    unpack(bytes.substr(0, 100), written_by);
    if (written_by != version()) {
        refuse("The job was made by rewired {}, but this is {}. Use one version throughout.", written_by, version());
    }
    auto state = std::make_unique<State>();
    OptionWords words;
    std::string cohort;
    unpack(bytes, written_by, words, cohort, state->gene_sets, state->inputs);
    state->options = options_from(words);
    state->cohort = cohort_from_bytes(cohort);
    state->plan_runs();
    return Job(std::move(state));
}

std::string Job::fingerprint() const {
    if (!state_->fingerprint.empty()) return state_->fingerprint;
    const Cohort& cohort = state_->cohort;
    std::string facts = pack(std::string(version()), cohort.genes, cohort.samples, cohort.space,
                             independent_units(cohort), hash_of(cohort.values));
    for (const MethodRun& run : state_->runs) {
        // Where files lie and how the work is shared out change no task.
        Options options = run.options();
        options.out = options.shard = options.samples = options.genes = options.regulators = options.gene_sets = "";
        options.omics.clear();
        options.threads = 0;
        options.quiet = options.force = false;
        facts += pack(words_of(options));
    }
    append_hashes(observed_groups(cohort), facts);
    append_hashes(permuted_groups(cohort, state_->options.seed, 0), facts);
    return state_->fingerprint = fmt::format("{:016x}", std::hash<std::string>()(facts));
}

std::size_t Job::task_count() const {
    std::size_t count = 0;
    for (const MethodRun& run : state_->runs) count += run.task_count();
    return count;
}

std::string Job::run_task(std::size_t task) const {
    const auto [run, number] = state_->locate(task);
    return run.run_task(number);
}

void Job::run_tasks(const std::vector<std::size_t>& tasks,
                    const std::function<void(std::size_t, const std::string&)>& done) const {
    if (tasks.empty()) return;
    const MethodRun& first = state_->locate(tasks.front()).first;
    const std::string step = first.method().scored() != nullptr ? "Permuting" : "Subsampling";
    show_progress(step, 0);
    bool time_announced = false;
    const auto announce_time = [&](double seconds) {
        if (time_announced || seconds < long_run_seconds) return;
        time_announced = true;
        announce(fmt::format("Expected time: about {}.", duration_in_words(seconds)));
    };
    announce_time(first.forecast_task_seconds() * static_cast<double>(tasks.size() + 1));

    const Stopwatch watch;
    const std::size_t lanes = state_->tasks_at_once();
    std::atomic<std::size_t> started = 0;
    std::size_t delivered = 0;
    std::mutex lock;
    const auto deliver = [&](std::size_t task, const std::string& output) {
        const std::scoped_lock guard(lock);
        done(task, output);
        ++delivered;
        const double share = static_cast<double>(delivered) / static_cast<double>(tasks.size());
        show_progress(step, share);
        if (delivered >= lanes && watch.seconds() > 1) announce_time(watch.seconds() / share);
    };
    parallel_for(lanes, [&](std::int64_t) {
        try {
            for (std::size_t place = started++; place < tasks.size(); place = started++) {
                check_cancelled();
                deliver(tasks[place], run_task(tasks[place]));
            }
        } catch (...) {
            started = tasks.size();
            throw;
        }
    });
}

void Job::absorb(std::size_t task, std::string_view output) {
    State& state = *state_;
    if (task >= state.absorbed) state.early.emplace(task, output);
    // Sums of floating-point numbers repeat only in one order.
    while (const auto next = state.early.extract(state.absorbed)) {
        const auto [run, number] = state.locate(state.absorbed++);
        run.absorb(number, next.mapped());
    }
}

Results Job::finish() {
    const State& state = *state_;
    if (state.absorbed != task_count()) throw std::logic_error("a job was finished before all of its tasks");
    const double resampling_seconds = state.since_prepared.seconds();
    const Stopwatch watch;
    const Groups observed = observed_groups(state.cohort);
    std::vector<Findings> each;
    each.reserve(state.runs.size());
    for (const MethodRun& run : state.runs) each.push_back(method_results(run, state.cohort, observed));
    Findings findings = join_methods(std::move(each));
    RunRecord& record = findings.record;
    record.inputs = state.inputs;
    save_scores(findings, state.cohort, observed);
    if (!state.gene_sets.empty()) test_gene_sets(findings, state.gene_sets);
    record.seconds = {{"prepare", state.preparing_seconds}, {"resample", resampling_seconds}, {"fit", watch.seconds()}};
    return results_of(std::move(findings));
}

Results run(Study study, const Options& options, const Monitor& monitor) {
    Results results;
    supervise(options.threads, monitor, [&] {
        Job job(std::move(study), options);
        std::vector<std::size_t> tasks(job.task_count());
        std::iota(tasks.begin(), tasks.end(), 0);
        job.run_tasks(tasks, [&](std::size_t task, const std::string& output) { job.absorb(task, output); });
        results = job.finish();
    });
    return results;
}

}  // namespace rewired
