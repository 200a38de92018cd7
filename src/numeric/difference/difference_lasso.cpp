#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "numeric/difference/difference_descent.hpp"
#include "numeric/difference/difference_solver.hpp"
#include "numeric/difference/gradient_screen.hpp"

namespace rewired {
namespace {

std::vector<Entry> without_zeros(std::vector<Entry> entries) {
    std::erase_if(entries, [](const Entry& entry) { return entry.value == 0; });
    return entries;
}

/// Coordinate descent on a working set, which grows until no other entry violates the optimality conditions.
class DifferenceLasso final : public DifferenceSolver {
public:
    DifferenceLasso(const CorrelationPair& pair, const DifferenceOptions& options)
        : options_(options),
          screen_(pair, options.symmetric, options_.weights),
          single_(pair, options.symmetric, options_.weights),
          double_(pair, options.symmetric, options_.weights),
          largest_(screen_.largest_difference()),
          last_{largest_},
          before_last_{largest_} {}

    [[nodiscard]] double largest_penalty() const override { return largest_; }

    DifferenceSolution solve(double penalty) override {
        if (penalty >= largest_) return {penalty};
        std::vector<Entry> entries = extrapolate(penalty);
        // The strong rule: an entry's gradient seldom moves faster than the penalty.
        admit(entries, penalty - std::max(0.0, last_.penalty - penalty));
        DifferenceSolution solution = refine(entries, penalty);
        if (solution.ending != Ending::converged) return solution;
        before_last_ = std::exchange(last_, solution);
        return solution;
    }

private:
    /// The path is piecewise linear, so the last two solutions predict the next.
    [[nodiscard]] std::vector<Entry> extrapolate(double penalty) const {
        std::vector<Entry> entries = last_.entries;
        const double reach = (penalty - last_.penalty) / (last_.penalty - before_last_.penalty);
        if (!(std::abs(reach) < 2)) return entries;
        auto before = before_last_.entries.begin();
        for (Entry& entry : entries) {
            while (before != before_last_.entries.end() && by_position(*before, entry)) ++before;
            const bool was_there = before != before_last_.entries.end() && !by_position(entry, *before);
            const double guess = entry.value + reach * (entry.value - (was_there ? before->value : 0));
            entry.value = guess * entry.value > 0 ? guess : 0;
        }
        return entries;
    }

    /// At most doubles the entries. Returns how many wanted in.
    std::size_t admit(std::vector<Entry>& entries, double level) const {
        return admit_steepest(entries, screen_.steep(), level, entries.size() + 100);
    }

    /// Solves the entries in single precision where that is accurate enough, which is twice as fast. Only double
    /// precision may conclude that there is no solution.
    DescentOutcome solve_working_set(std::span<Entry> entries, double penalty, std::int64_t sweeps_so_far) {
        const double tolerance = std::min(options_.tolerance, penalty / 100);
        const auto descend_in = [&](auto& set, double within, std::int64_t most) -> DescentOutcome {
            if (!set.assign(entries)) return {Ending::too_dense, missing};
            const double work = (options_.symmetric ? 3.0 : 1.0) *
                                static_cast<double>((std::ssize(entries) + 1) * (set.space().length + 100));
            const auto affordable = static_cast<std::int64_t>(std::clamp(3e10 / work, 200.0, 1e5));
            return descend(set, entries, penalty, within,
                           std::min(most, options_.iterations.value_or(affordable) - sweeps_so_far));
        };
        const double rounding = rounding_margin(entries) / 10;
        DescentOutcome rough{Ending::iteration_limit};
        if (rounding < tolerance / 4) rough = descend_in(single_, tolerance - rounding, 500);
        if (rough.ending == Ending::converged) return rough;
        sweeps_so_far += rough.sweeps;
        DescentOutcome fine = descend_in(double_, tolerance, std::numeric_limits<std::int64_t>::max());
        fine.sweeps += rough.sweeps;
        return fine;
    }

    DifferenceSolution refine(std::vector<Entry>& entries, double penalty) {
        DifferenceSolution solution{penalty};
        for (bool checked = false;; checked = true) {
            const DescentOutcome outcome = solve_working_set(entries, penalty, solution.iterations);
            solution.iterations += outcome.sweeps;
            if (outcome.ending != Ending::converged)
                return {penalty, {}, outcome.ending, outcome.residual, solution.iterations};
            solution.residual = outcome.residual;
            solution.entries = without_zeros(entries);
            if (!checked || outcome.sweeps > 0) screen_.check(solution.entries, penalty);
            if (admit(entries, penalty + outcome.residual) == 0) return solution;
        }
    }

    DifferenceOptions options_;
    GradientScreen screen_;
    WorkingSet<float> single_;
    WorkingSet<double> double_;
    double largest_;
    DifferenceSolution last_, before_last_;
};

}  // namespace

std::unique_ptr<DifferenceSolver> difference_lasso(const CorrelationPair& pair, const DifferenceOptions& options) {
    return std::make_unique<DifferenceLasso>(pair, options);
}

std::vector<Entry> larger_of_mirrors(std::vector<Entry> entries) {
    std::erase_if(entries, [](const Entry& entry) { return entry.row == entry.column; });
    for (Entry& entry : entries) {
        if (entry.row < entry.column) std::swap(entry.row, entry.column);
    }
    std::ranges::stable_sort(entries, by_position);
    std::vector<Entry> pairs;
    for (const Entry& entry : entries) {
        if (pairs.empty() || by_position(pairs.back(), entry)) pairs.push_back(entry);
        if (std::abs(entry.value) > std::abs(pairs.back().value)) pairs.back() = entry;
    }
    return pairs;
}

}  // namespace rewired
