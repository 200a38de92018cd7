#include "numeric/difference/restricted_programme.hpp"

#include <ClpDualRowDantzig.hpp>
#include <ClpEventHandler.hpp>
#include <ClpSimplex.hpp>
#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/progress.hpp"
#include "rewired/error.hpp"

namespace rewired {
namespace {

/// Clp is not written for exceptions, so it is asked to stop.
class StopWhenCancelled final : public ClpEventHandler {
public:
    int event(Event which) override {
        try {
            if (which == endOfIteration) check_cancelled();
            return -1;
        } catch (const Cancelled&) {
            return 0;
        }
    }
    [[nodiscard]] ClpEventHandler* clone() const override { return new StopWhenCancelled(*this); }
};

/// How each row's entry of (Sx D Sy + Sy D Sx) / 2 moves with each column, column by column.
std::vector<double> constraint_slopes(const RestrictedProgramme& programme, const CorrelationPair& pair) {
    const Index rows = std::ssize(programme.rows);
    std::vector<int> ends;
    for (const Entry& row : programme.rows) ends.insert(ends.end(), {row.row, row.column});
    std::vector<double> slopes;
    slopes.reserve(rows * programme.column_count());
    for (int negative = 0; negative < 2; ++negative) {
        for (const auto& [k, l, basic] : programme.columns[negative]) {
            const Matrix x = pair.block(Side::x, ends, std::array{k, l}),
                         y = pair.block(Side::y, ends, std::array{k, l});
            const double weight = (negative != 0 ? -1.0 : 1.0) / (k == l ? 4 : 2);
            for (Index i = 0, j = 1; i < 2 * rows; i += 2, j += 2) {
                slopes.push_back(weight *
                                 (x(i, 0) * y(j, 1) + x(j, 0) * y(i, 1) + x(i, 1) * y(j, 0) + x(j, 1) * y(i, 0)));
            }
        }
    }
    return slopes;
}

void load_programme(ClpSimplex& simplex, const RestrictedProgramme& programme, const CorrelationPair& pair,
                    const PairWeights& weights, double penalty) {
    const int rows = static_cast<int>(programme.rows.size()), columns = static_cast<int>(programme.column_count());
    std::vector<double> lower, upper;
    for (const auto& [i, j, bound] : programme.rows) {
        const double target = pair.at(Side::x, i, j) - pair.at(Side::y, i, j);
        lower.push_back(target - penalty / weights(i, j));
        upper.push_back(target + penalty / weights(i, j));
    }
    const std::vector<double> slopes = constraint_slopes(programme, pair);
    std::vector<double> costs;
    for (const std::vector<Entry>& of_one_sign : programme.columns) {
        for (const Entry& entry : of_one_sign) costs.push_back(1 / weights(entry.row, entry.column));
    }
    std::vector<CoinBigIndex> starts(columns + 1);
    std::vector<int> positions(slopes.size());
    for (int column = 0; column < columns; ++column) {
        starts[column + 1] = starts[column] + rows;
        std::iota(positions.begin() + starts[column], positions.begin() + starts[column + 1], 0);
    }
    simplex.loadProblem(columns, rows, starts.data(), positions.data(), slopes.data(), nullptr, nullptr, costs.data(),
                        lower.data(), upper.data());

    simplex.createStatus();
    for (int row = 0; row < rows; ++row) {
        const double bound = programme.rows[row].value;
        if (bound != 0) simplex.setRowStatus(row, bound > 0 ? ClpSimplex::atUpperBound : ClpSimplex::atLowerBound);
    }
    int column = 0;
    for (const std::vector<Entry>& of_one_sign : programme.columns) {
        for (const Entry& entry : of_one_sign) {
            simplex.setColumnStatus(column++, entry.value != 0 ? ClpSimplex::basic : ClpSimplex::atLowerBound);
        }
    }
}

RestrictedOptimum read_optimum(const ClpSimplex& simplex, RestrictedProgramme& programme) {
    RestrictedOptimum optimum{.pivots = simplex.numberIterations()};
    for (int row = 0; row < simplex.numberRows(); ++row) {
        auto& [i, j, bound] = programme.rows[row];
        const double price = simplex.getRowPrice()[row], level = simplex.getRowActivity()[row];
        const double over = level - simplex.getRowUpper()[row], under = simplex.getRowLower()[row] - level;
        const bool slack = simplex.getRowStatus(row) == ClpSimplex::basic;
        bound = slack ? 0 : std::copysign(1.0, over - under);
        if (!slack) optimum.dual.push_back({i, j, i == j ? 2 * price : price});
        optimum.residual = std::max({optimum.residual, over, under});
    }
    for (int negative = 0, column = 0; negative < 2; ++negative) {
        for (auto& [k, l, basic] : programme.columns[negative]) {
            const double size = simplex.getColSolution()[column];
            if (size > 1e-9) optimum.primal.push_back({k, l, negative != 0 ? -size : size});
            optimum.residual = std::max(optimum.residual, -simplex.getReducedCost()[column]);
            basic = simplex.getColumnStatus(column++) == ClpSimplex::basic ? 1 : 0;
        }
    }
    std::ranges::sort(optimum.primal, by_position);
    return optimum;
}

}  // namespace

RestrictedOptimum solve_restricted(RestrictedProgramme& programme, const CorrelationPair& pair,
                                   const PairWeights& weights, double penalty, std::int64_t most_pivots) {
    if (programme.rows.empty() || programme.column_count() == 0) return {};
    ClpSimplex simplex;
    const StopWhenCancelled stopper;
    simplex.passInEventHandler(&stopper);
    simplex.setLogLevel(0);
    load_programme(simplex, programme, pair, weights, penalty);
    simplex.scaling(0);
    // On so dense a matrix, the weights of steepest edge cost more than the pivots that they save.
    ClpDualRowDantzig most_broken_row;
    simplex.setDualRowPivotAlgorithm(most_broken_row);
    simplex.setPerturbation(102);  // None, so that the answer is an exact vertex.
    simplex.setPrimalTolerance(1e-9);
    simplex.setDualTolerance(1e-9);
    simplex.setMaximumIterations(static_cast<int>(std::max<std::int64_t>(most_pivots, 0)));

    simplex.dual();
    check_cancelled();
    if (simplex.isProvenOptimal()) return read_optimum(simplex, programme);
    const Ending ending = simplex.isProvenPrimalInfeasible() ? Ending::infeasible : Ending::iteration_limit;
    return {.ending = ending, .residual = missing, .pivots = simplex.numberIterations()};
}

}  // namespace rewired
