#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "methods/method.hpp"

namespace rewired {

/// Past this many differing pairs no path goes on.
inline constexpr std::int64_t most_path_edges = 250'000;

inline std::int64_t pair_key(int a, int b, int genes) {
    return std::int64_t{std::min(a, b)} * genes + std::max(a, b);
}

/// How many pairs of genes the edge space allows.
std::int64_t allowed_pairs(const Problem& problem);

/// Past this many edges the fits are slow and the order is that of noise, so only the user's own penalty goes there.
std::int64_t half_of_the_pairs(const Problem& problem);

/// A model's answer at one penalty, with only the pairs that the edge space allows.
struct PathPoint {
    double penalty = 0;
    PenaltySolution solution;
    /// With the pairs that the edge space forbids, which cost as much to fit.
    std::int64_t all_edges = 0;

    [[nodiscard]] std::int64_t edges() const { return std::ssize(solution.changes); }
    [[nodiscard]] bool converged() const { return solution.ending == Ending::converged; }
};

/// A solution that holds NaN counts as unbounded, and one that did not converge has no pairs.
PathPoint solve_point(PenalisedModel& model, const EdgeSpace& space, double penalty);

/// The penalty after this one on a path that starts at `largest`. The steps widen far down, where little is learnt.
double next_penalty(double penalty, double largest, double step);

/// A model followed down its path, with the penalty at which each edge entered.
class PenaltyPath {
public:
    /// Starts with no edges, at the model's largest penalty or at `least_start` if that is larger.
    PenaltyPath(PenalisedModel& model, const Problem& problem, double least_start = 0);

    /// Each of the next three stops early at the first solution that does not converge, or at `most_path_edges`.
    void descend_to_penalty(double penalty);
    /// Ends at the penalty that comes nearest to this many edges. False if the path ends before it has them.
    bool descend_to_edges(std::int64_t edges);
    /// Goes on a little, only to rank more pairs.
    void extend_ranking();

    /// The last point that converged.
    [[nodiscard]] const PathPoint& last() const { return last_; }
    /// The point that ended the path by not converging.
    [[nodiscard]] const std::optional<PathPoint>& failure() const { return failure_; }

    /// Every pair that ever entered, scored by its entry, with its difference at `chosen` or else the latest.
    [[nodiscard]] std::vector<Edge> edges(const PathPoint& chosen) const;
    /// A row for each penalty.
    [[nodiscard]] Table table(std::optional<double> chosen_penalty) const;
    /// The degree and rank, at each penalty, of the main hubs of the whole path and of the chosen penalty.
    [[nodiscard]] Table hub_table(double chosen_penalty) const;

private:
    struct Row {
        double penalty = 0, residual = 0;
        std::int64_t edges = 0, iterations = 0;
        std::vector<int> degrees;
    };

    [[nodiscard]] bool can_descend() const { return !failure_ && last_.all_edges <= most_path_edges; }
    [[nodiscard]] double next() const { return next_penalty(last_.penalty, largest_, model_.plan().step); }
    PathPoint solve(double penalty) { return solve_point(model_, problem_.space, penalty); }
    PathPoint nearest_between(PathPoint beyond, std::int64_t edges);
    void record(PathPoint point);

    PenalisedModel& model_;
    const Problem& problem_;
    double largest_;
    PathPoint last_;
    std::optional<PathPoint> failure_;
    std::vector<Row> rows_;
    std::vector<Edge> entered_;
    std::unordered_map<std::int64_t, std::size_t> position_;
};

}  // namespace rewired
