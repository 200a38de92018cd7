#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "rewired/monitor.hpp"
#include "rewired/options.hpp"
#include "rewired/results.hpp"
#include "rewired/study.hpp"

namespace rewired {

std::string_view version();

/// Finds the rewired edges. With several methods, the first one's results are returned, with the table `agreement`
/// and each other method's edges as `edges_NAME`.
Results run(Study study, const Options& options, const Monitor& monitor = {});

/// A run as a list of independent tasks (permutations or subsamples), for checkpoints and clusters.
/// Call its members inside `supervise`. The results do not depend on where or in what order the tasks ran.
class Job {
public:
    /// Checks and prepares the study, and refuses a job that cannot fit in memory.
    Job(Study study, const Options& options);
    Job(Job&&) noexcept;
    Job& operator=(Job&&) noexcept;
    ~Job();

    /// The prepared job, to send to another process.
    [[nodiscard]] std::string to_bytes() const;
    static Job from_bytes(std::string_view bytes);

    /// Equal for two jobs exactly when their tasks can stand in for each other.
    [[nodiscard]] std::string fingerprint() const;
    [[nodiscard]] std::size_t task_count() const;

    /// Runs one task. Safe to call from several threads.
    [[nodiscard]] std::string run_task(std::size_t task) const;
    /// Runs these tasks with a progress bar, and hands over each one's output as it ends, one at a time.
    void run_tasks(const std::vector<std::size_t>& tasks,
                   const std::function<void(std::size_t task, const std::string& output)>& done) const;

    /// Takes in the output of a task, in any order.
    void absorb(std::size_t task, std::string_view output);
    /// Fits the real groups and judges them against the tasks, which must all have been absorbed.
    Results finish();

private:
    struct State;
    explicit Job(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

}  // namespace rewired
