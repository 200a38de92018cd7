#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "numeric/difference/difference_solver.hpp"
#include "numeric/difference/gradient_screen.hpp"
#include "numeric/difference/restricted_programme.hpp"

namespace rewired {
namespace {

/// Adds each entry above `level` to the columns of its sign, at most `most` of each. Returns how many were lacking.
std::size_t admit_columns(RestrictedProgramme& programme, const std::vector<Entry>& entries, double level,
                          std::size_t most) {
    std::array<std::vector<Entry>, 2> by_sign;
    for (const Entry& entry : entries) by_sign[entry.value < 0 ? 1 : 0].push_back(entry);
    return admit_steepest(programme.columns[0], by_sign[0], level, most) +
           admit_steepest(programme.columns[1], by_sign[1], level, most);
}

void keep_only_the_basis(RestrictedProgramme& programme) {
    for (auto* list : {&programme.rows, &programme.columns.front(), &programme.columns.back()}) {
        std::erase_if(*list, [](const Entry& entry) { return entry.value == 0; });
    }
}

/// The linear programme is dense, with a row and two columns for every pair of genes. Clp sees only those that may
/// matter; after each solve, all others are checked for a broken constraint or a profitable column.
///
/// D-trace's solution at the same penalty meets every constraint, and exists whenever any D does. So its columns keep
/// each restricted programme feasible, and its support is a good guess at the rows.
class DifferenceProgramme final : public DifferenceSolver {
public:
    DifferenceProgramme(const CorrelationPair& pair, const DifferenceOptions& options)
        : pair_(pair),
          options_(options),
          dtrace_(difference_lasso(pair, {.symmetric = true, .weights = options.weights})),
          constraints_(pair, true, options_.weights),
          prices_(pair, true, options_.weights, false) {}

    [[nodiscard]] double largest_penalty() const override { return dtrace_->largest_penalty(); }

    DifferenceSolution solve(double penalty) override {
        if (penalty >= largest_penalty()) return {penalty};
        // Lower by twice its tolerance, so that it is strictly feasible.
        const DifferenceSolution guide =
            dtrace_->solve(penalty - 2 * std::min(DifferenceOptions{}.tolerance, penalty / 100));
        if (guide.ending != Ending::converged) {
            return {penalty,
                    {},
                    guide.ending == Ending::unbounded ? Ending::infeasible : guide.ending,
                    guide.residual,
                    guide.iterations};
        }
        RestrictedProgramme programme = basis_;
        constexpr std::size_t all = std::numeric_limits<std::size_t>::max();
        admit_steepest(programme.rows, guide.entries, 0, all);
        admit_columns(programme, guide.entries, 0, all);
        DifferenceSolution solution = grow_until_optimal(programme, penalty);
        if (solution.ending != Ending::converged) return solution;
        keep_only_the_basis(programme);
        basis_ = std::move(programme);
        return solution;
    }

private:
    DifferenceSolution grow_until_optimal(RestrictedProgramme& programme, double penalty) {
        const double tolerance = std::min(options_.tolerance, penalty / 100);
        for (std::int64_t pivots = 0;;) {
            const std::size_t size = std::max(programme.rows.size(), programme.column_count());
            if (size > most_programme_pairs) return {penalty, {}, Ending::too_dense, missing, pivots};
            const double affordable = std::min(1e5, 2e10 / static_cast<double>(size * size + 1));
            RestrictedOptimum optimum =
                solve_restricted(programme, pair_, options_.weights, penalty,
                                 options_.iterations.value_or(static_cast<int>(affordable)) - pivots);
            pivots += optimum.pivots;
            if (optimum.ending != Ending::converged) return {penalty, {}, optimum.ending, optimum.residual, pivots};

            constraints_.check(optimum.primal, penalty);
            prices_.check(optimum.dual, 1);
            const std::size_t most = size / 8 + 20;
            const std::size_t broken = admit_steepest(programme.rows, constraints_.steep(), penalty + tolerance, most);
            if (broken + admit_columns(programme, prices_.steep(), 1 + tolerance, most / 2) == 0) {
                return {penalty, std::move(optimum.primal), Ending::converged, optimum.residual, pivots};
            }
            // Those that nearly count now are the likeliest to cost another round.
            admit_steepest(programme.rows, constraints_.steep(), 0.95 * penalty, most / 2);
            admit_columns(programme, prices_.steep(), 0.9, most / 4);
        }
    }

    const CorrelationPair& pair_;
    DifferenceOptions options_;
    std::unique_ptr<DifferenceSolver> dtrace_;
    GradientScreen constraints_, prices_;
    RestrictedProgramme basis_;
};

}  // namespace

std::unique_ptr<DifferenceSolver> difference_programme(const CorrelationPair& pair, const DifferenceOptions& options) {
    return std::make_unique<DifferenceProgramme>(pair, options);
}

}  // namespace rewired
