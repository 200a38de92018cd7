#include <algorithm>
#include <atomic>
#include <deque>
#include <map>
#include <mutex>
#include <numeric>
#include <set>
#include <utility>

#include "analysis/comparison_run.hpp"
#include "analysis/designs/level_permutations.hpp"
#include "analysis/designs/overview.hpp"
#include "analysis/method_checks.hpp"
#include "analysis/pathways.hpp"
#include "base/bytes.hpp"
#include "base/fail.hpp"
#include "base/machine.hpp"
#include "base/parallel.hpp"
#include "base/progress.hpp"
#include "base/stopwatch.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "methods/catalog.hpp"
#include "rewired/run.hpp"
#include "study/matching/known_edges.hpp"
#include "study/matching/same_locus.hpp"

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

/// Tasks that together need more than this run one at a time, with the threads inside each.
constexpr double memory_for_parallel_tasks = 0x1p29;
/// A penalty path has little for a second thread to do, so running several is worth more memory.
constexpr double memory_for_parallel_paths = 0x1p32;
constexpr double long_run_seconds = 10;
/// Measured, with the copies in the results and in their exports.
constexpr double bytes_per_set = 2000;
constexpr double bytes_per_member = 100;
constexpr double covariate_copies = 4;

std::vector<Cohort> cohorts_of(Study study, const Options& options) {
    const std::optional<Prior> prior = std::exchange(study.prior, {});
    const std::vector<Locus> loci = std::move(study.loci);
    const bool may_sum = std::ranges::all_of(
        options.method, [](const std::string& method) { return method_named(method).provides(Feature::sums); });
    std::vector<Cohort> cohorts = assemble_cohorts(std::move(study), options, may_sum);
    for (Cohort& cohort : cohorts) {
        cohort.space.mark_same_locus(same_locus_pairs(loci, cohort.genes));
        if (prior) apply_prior(*prior, cohort);
    }
    return cohorts;
}

}  // namespace

struct Job::State {
    Options options;
    std::vector<GeneSet> gene_sets;
    std::vector<InputFile> inputs;
    std::deque<ComparisonRun> comparisons;
    /// Those of every comparison, in the order of their tasks.
    std::vector<MethodRun*> runs;
    std::size_t absorbed = 0;
    /// Outputs that came before their turn.
    std::map<std::size_t, std::string> early;
    /// Empty until it is asked for.
    std::string fingerprint;
    double preparing_seconds = 0;
    Stopwatch since_prepared;

    void plan_runs(std::vector<Cohort> cohorts) {
        for (Cohort& cohort : cohorts) {
            ComparisonRun& comparison = comparisons.emplace_back(std::move(cohort), options);
            for (MethodRun& run : comparison.runs) runs.push_back(&run);
        }
    }

    /// The method that a task belongs to, and its number there.
    std::pair<MethodRun&, std::int64_t> locate(std::int64_t task) {
        for (MethodRun* run : runs) {
            if (task < run->task_count()) return {*run, task};
            task -= run->task_count();
        }
        throw std::out_of_range("the job has no such task");
    }

    [[nodiscard]] double task_memory() const {
        double most = 0;
        for (const MethodRun* run : runs) most = std::max(most, run->task_memory());
        return most;
    }

    [[nodiscard]] int tasks_at_once() const {
        const bool paths =
            std::ranges::any_of(runs, [](const MethodRun* run) { return run->method().penalised() != nullptr; });
        const double fitting =
            std::min(paths ? memory_for_parallel_paths : memory_for_parallel_tasks, usable_memory() / 2) /
            task_memory();
        return static_cast<int>(std::clamp<double>(fitting, 1, thread_count()));
    }

    /// Each once, after the levels of --within that it is about, unless that is all of them.
    void announce_notes() const {
        std::vector<std::string_view> notes;
        std::map<std::string_view, std::set<std::string>> levels;
        for (const ComparisonRun& comparison : comparisons) {
            const auto gather = [&](const std::string& note) {
                if (!levels.contains(note)) notes.push_back(note);
                levels[note].insert(comparison.cohort.name);
            };
            std::ranges::for_each(comparison.cohort.notes, gather);
            for (const MethodRun& run : comparison.runs) std::ranges::for_each(run.notes(), gather);
        }
        for (const std::string_view note : notes) {
            const Texts about(levels[note].begin(), levels[note].end());
            announce(about.size() == comparisons.size() ? std::string(note)
                                                        : fmt::format("In {}: {}", examples(about), note));
        }
    }

    /// `input_bytes` are held while the cohorts are prepared.
    void announce_plan(double input_bytes) const {
        double bytes = input_bytes + tasks_at_once() * task_memory();
        for (const GeneSet& set : gene_sets)
            bytes += bytes_per_set + bytes_per_member * static_cast<double>(set.genes.size());
        for (const ComparisonRun& comparison : comparisons) {
            bytes +=
                sizeof(float) *
                    static_cast<double>(2 * comparison.cohort.values.size() + comparison.cohort.sums.products.size()) +
                covariate_copies * sizeof(double) * static_cast<double>(comparison.cohort.design.covariates.size());
        }
        const Cohort& first = comparisons.front().cohort;
        std::int64_t samples = 0;
        for (int group = 0; group < first.condition.count(); ++group) samples += group_size(first, group);
        const std::string work =
            options.within.empty()
                ? fmt::format("{} and {}", count_of(std::ssize(first.genes), "gene"), count_of(samples, "sample"))
                : fmt::format("{} of {}", count_of(std::ssize(comparisons), "level"), options.within);
        announce(
            fmt::format("Running {} on {}, in about {} of memory.", examples(options.method), work, byte_size(bytes)));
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
    const auto input_bytes = static_cast<double>(std::span(study.expression.values).size_bytes() +
                                                 std::span(study.expression.sample_indices).size_bytes());
    std::vector<Cohort> cohorts = cohorts_of(std::move(study), options);
    for (const Cohort& cohort : cohorts) {
        if (!state.gene_sets.empty()) check_gene_sets(state.gene_sets, cohort);
    }
    state.plan_runs(std::move(cohorts));
    state.announce_notes();
    state.announce_plan(input_bytes);
    state.preparing_seconds = watch.seconds();
    state.since_prepared = {};
}

Job::Job(std::unique_ptr<State> state) : state_(std::move(state)) {}
Job::Job(Job&&) noexcept = default;
Job& Job::operator=(Job&&) noexcept = default;
Job::~Job() = default;

std::string Job::to_bytes() const {
    const State& state = *state_;
    std::vector<std::string> cohorts;
    cohorts.reserve(state.comparisons.size());
    for (const ComparisonRun& comparison : state.comparisons) cohorts.push_back(cohort_to_bytes(comparison.cohort));
    return pack(std::string(version()), words_of_options(state.options), cohorts, state.gene_sets, state.inputs);
}

Job Job::from_bytes(std::string_view bytes) {
    std::string written_by;
    unpack(bytes.substr(0, 100), written_by);
    if (written_by != version()) {
        refuse("The job was made by rewired {}, but this is {}. Use one version throughout.", written_by, version());
    }
    auto state = std::make_unique<State>();
    OptionWords words;
    std::vector<std::string> packed;
    unpack(bytes, written_by, words, packed, state->gene_sets, state->inputs);
    state->options = options_from(words);
    std::vector<Cohort> cohorts(packed.size());
    std::ranges::transform(packed, cohorts.begin(), cohort_from_bytes);
    state->plan_runs(std::move(cohorts));
    return Job(std::move(state));
}

std::string Job::fingerprint() const {
    if (!state_->fingerprint.empty()) return state_->fingerprint;
    std::string facts(version());
    for (const ComparisonRun& comparison : state_->comparisons) facts += comparison.task_facts();
    return state_->fingerprint = fmt::format("{:016x}", std::hash<std::string>()(facts));
}

std::size_t Job::task_count() const {
    std::size_t count = 0;
    for (const MethodRun* run : state_->runs) count += run->task_count();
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
    if (state.comparisons.size() > 1 && !state.options.permutations)
        permute_unsettled_levels(state.runs, state.tasks_at_once());
    const double resampling_seconds = state.since_prepared.seconds();
    const Stopwatch watch;
    std::vector<Findings> levels;
    std::vector<const Cohort*> cohorts;
    for (const ComparisonRun& comparison : state.comparisons) {
        levels.push_back(comparison.finish(state.gene_sets));
        cohorts.push_back(&comparison.cohort);
    }
    const auto printed = [&](Findings& findings) {
        findings.record.inputs = state.inputs;
        findings.record.seconds = {
            {"prepare", state.preparing_seconds}, {"resample", resampling_seconds}, {"fit", watch.seconds()}};
        return results_of(std::move(findings));
    };
    if (state.options.within.empty()) return printed(levels.front());
    share_error_rate(levels);
    Findings overview = overview_of(levels, cohorts);
    Results results = printed(overview);
    std::ranges::transform(levels, std::back_inserter(results.levels), printed);
    return results;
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
