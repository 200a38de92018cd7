#pragma once

#include <functional>

#include "numeric/matrix.hpp"

// How `partial` chooses its lasso penalty: at the level whose z-scores have the most nearly normal tails.
namespace rewired {

/// For ten tails, by what share the z-scores in it outnumber those that a normal distribution would put there.
using TailExcess = Eigen::Vector<double, 10>;

class TailCheck {
public:
    explicit TailCheck(double genes);

    /// Reads the strict lower triangle.
    template <typename Real>
    [[nodiscard]] TailExcess operator()(const Eigen::MatrixX<Real>& z) const;

    /// The length of a `TailExcess` that is all chance.
    [[nodiscard]] double noise() const { return std::sqrt(expected_.cwiseInverse().sum()); }

private:
    TailExcess starts_;
    TailExcess expected_;
};

inline constexpr int highest_level = 40;

/// Calls `excess_at` for those of the levels from `highest_level` down to 1 that may have the shortest excess. The
/// excess is smooth in the level but for `noise`, and may come near zero more than once.
void search_levels(double noise, const std::function<TailExcess(int level)>& excess_at);

}  // namespace rewired
