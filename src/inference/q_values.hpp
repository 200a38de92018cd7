#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "inference/score_counts.hpp"

namespace rewired {

/// For each score, in any order, how many of a family's scores would reach it by chance. `null` holds the family's
/// scores from `least_score` up in so many permutations; a lower score gets their number.
std::vector<double> expected_by_chance(const ScoreCounts& null, std::int64_t permutations,
                                       std::span<const double> scores, double least_score);

/// The q-values of a family, from each member's result of `expected_by_chance`.
std::vector<double> q_values_from_chance(std::span<const double> expected);

/// The local false discovery rate at each rank, from the number of false findings expected up to it: the slope of the
/// greatest convex function below those numbers.
std::vector<double> local_rates(std::span<const double> expected_false);

/// Makes one error rate of several families whose q-values were each found alone. A family with many changes keeps the
/// lenient threshold that they earn it, and the chance of a false finding in each family without any is added.
void join_families(std::vector<std::vector<double>>& q_values);

}  // namespace rewired
