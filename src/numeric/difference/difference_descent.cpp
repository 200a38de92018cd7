#include "numeric/difference/difference_descent.hpp"

#include <algorithm>
#include <cmath>

#include "base/progress.hpp"
#include "numeric/linalg/lapack.hpp"

namespace rewired {
namespace {

constexpr std::int64_t sweeps_between_leaps = 5;
constexpr Index moves_remembered = 6;

struct Iterate {
    Vector values, gradients;

    [[nodiscard]] double residual(const Vector& penalties) const {
        double largest = 0;
        for (Index k = 0; k < values.size(); ++k) {
            const double violation = values[k] == 0 ? std::abs(gradients[k]) - penalties[k]
                                                    : std::abs(gradients[k] + std::copysign(penalties[k], values[k]));
            largest = std::max(largest, violation);
        }
        return largest;
    }
};

/// The last few moves, each with the change that it made in the gradient. The loss is quadratic, so these give its
/// exact minimum over their span. That crosses the narrow valleys that co-expressed genes make, where sweeps crawl.
class RecentMoves {
public:
    /// `counts` says how many entries of D each unknown stands for.
    explicit RecentMoves(const Vector& counts)
        : counts_(counts), moves_(counts.size(), moves_remembered), curvatures_(moves_remembered, moves_remembered) {}

    void add(const Iterate& from, const Iterate& to) {
        const Index slot = added_++ % moves_remembered;
        moves_.col(slot) = to.values - from.values;
        const Vector response = counts_.cwiseProduct(to.gradients - from.gradients);
        for (Index other = 0; other < held(); ++other) {
            curvatures_(slot, other) = curvatures_(other, slot) = moves_.col(other).dot(response);
        }
    }

    void forget() { added_ = 0; }

    /// Moves `values` to the minimum, stopping at zero those that would change sign. False if there is none.
    bool leap(const Iterate& from, const Vector& penalties, Vector& values) const {
        Vector slopes(values.size());
        for (Index k = 0; k < values.size(); ++k) {
            slopes[k] = from.values[k] == 0
                            ? 0
                            : counts_[k] * (from.gradients[k] + std::copysign(penalties[k], from.values[k]));
        }
        Matrix curvatures = curvatures_.topLeftCorner(held(), held()), descents(held(), 1);
        curvatures.diagonal() *= 1 + 1e-8;
        for (Index move = 0; move < held(); ++move) descents(move, 0) = -moves_.col(move).dot(slopes);
        const std::optional<Matrix> weights = positive_definite_solve(curvatures, descents);
        if (held() == 0 || !weights) return false;
        for (Index move = 0; move < held(); ++move) values += (*weights)(move, 0) * moves_.col(move);
        for (Index k = 0; k < values.size(); ++k) values[k] = values[k] * from.values[k] > 0 ? values[k] : 0;
        return true;
    }

private:
    [[nodiscard]] Index held() const { return std::min<Index>(added_, moves_remembered); }

    const Vector& counts_;
    Matrix moves_, curvatures_;
    Index added_ = 0;
};

/// A straight move, and what the objective does far along it.
struct Ray {
    double curvature = 0, length = 0, gain = 0;

    /// `turn` is the change that the move makes in this unknown's gradient.
    void add(double count, double move, double turn, double target, double penalty) {
        curvature += count * move * turn;
        length += count * move * move;
        gain += count * (move * target - penalty * std::abs(move));
    }

    [[nodiscard]] bool falls_without_end() const { return curvature < (gain > 0 ? 1e-7 : -1e-7) * length; }
};

/// What a move between two iterates says about the objective.
struct Progress {
    double rise = 0;
    /// The objective falls without end along the move, or along the whole way from zero.
    bool unbounded = false;

    Progress(std::span<const Coordinate> coordinates, const Vector& counts, const Iterate& from, const Iterate& to,
             const Vector& penalties) {
        Ray last, whole;
        for (Index k = 0; k < counts.size(); ++k) {
            const double move = to.values[k] - from.values[k], penalty = penalties[k];
            rise += counts[k] * (move * (from.gradients[k] + to.gradients[k]) / 2 +
                                 penalty * (std::abs(to.values[k]) - std::abs(from.values[k])));
            const double target = coordinates[k].target;
            last.add(counts[k], move, to.gradients[k] - from.gradients[k], target, penalty);
            whole.add(counts[k], to.values[k], to.gradients[k] + target, target, penalty);
        }
        const bool beyond_rounding = last.length > 1e-12 * whole.length;
        unbounded =
            !(whole.length < 1e24) || whole.falls_without_end() || (beyond_rounding && last.falls_without_end());
    }
};

}  // namespace

template <typename Real>
DescentOutcome descend(WorkingSet<Real>& set, std::span<Entry> entries, double penalty, double tolerance,
                       std::int64_t most_sweeps) {
    const SweepSpace<Real>& space = set.space();
    const Index count = std::ssize(entries);
    if (count == 0) return {};
    Iterate best{Vector(count), Vector(count)};
    Vector counts(count), penalties(count);
    for (Index k = 0; k < count; ++k) {
        best.values[k] = entries[k].value;
        counts[k] = space.symmetric && entries[k].row != entries[k].column ? 2 : 1;
        penalties[k] = penalty * space.coordinates[k].cost;
    }
    pass_over(space, SweepPass::rebuild_products, best.values);
    pass_over(space, SweepPass::gradients, best.gradients);
    DescentOutcome outcome{Ending::converged, best.residual(penalties)};
    RecentMoves recent(counts);
    for (Iterate next = best; outcome.residual > tolerance && outcome.sweeps < most_sweeps; next.values = best.values) {
        const bool leapt = recent.leap(best, penalties, next.values);
        if (leapt) pass_over(space, SweepPass::rebuild_products, next.values);
        for (int round = 0; round < sweeps_between_leaps && outcome.sweeps < most_sweeps; ++round) {
            check_cancelled();
            ++outcome.sweeps;
            // Rows in order are kinder to the cache, and serve until the problem proves hard.
            set.shuffle(outcome.sweeps > 2 * sweeps_between_leaps);
            if (pass_over(space, SweepPass::descend, next.values, penalty) < tolerance) break;
        }
        pass_over(space, SweepPass::gradients, next.gradients);
        const Progress progress(space.coordinates, counts, best, next, penalties);
        if (progress.unbounded) return {Ending::unbounded, outcome.residual, outcome.sweeps};
        if (leapt && progress.rise > 0) {
            recent.forget();
            pass_over(space, SweepPass::rebuild_products, best.values);
            continue;
        }
        recent.add(best, next);
        std::swap(best, next);
        outcome.residual = best.residual(penalties);
    }
    if (outcome.residual > tolerance) outcome.ending = Ending::iteration_limit;
    for (Index k = 0; k < count; ++k) entries[k].value = best.values[k];
    return outcome;
}

template DescentOutcome descend(WorkingSet<float>&, std::span<Entry>, double, double, std::int64_t);
template DescentOutcome descend(WorkingSet<double>&, std::span<Entry>, double, double, std::int64_t);

}  // namespace rewired
