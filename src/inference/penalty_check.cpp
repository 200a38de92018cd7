#include "inference/penalty_check.hpp"

#include <cmath>
#include <numeric>

namespace rewired {
namespace {

/// Chance beats nine permutations once in ten. Three are enough where they give next to nothing.
constexpr int fewest_checks = 3;
constexpr int most_checks = 9;
/// How many edges a permutation may give for each that is selected.
constexpr double most_permuted_share = 0.25;

/// Falling.
std::vector<double> difference_sizes(const PathPoint& point) {
    std::vector<double> sizes;
    sizes.reserve(point.solution.changes.size());
    for (const PairChange& pair : point.solution.changes) sizes.push_back(std::abs(pair.difference));
    std::ranges::sort(sizes, std::greater());
    return sizes;
}

double sum_of_squared_sizes(const std::vector<double>& sizes) {
    return std::inner_product(sizes.begin(), sizes.end(), sizes.begin(), 0.0);
}

}  // namespace

double least_unpermuted_difference(const Method& method, const Problem& problem, const PathPoint& chosen,
                                   const PermutedGroups& permuted) {
    const std::vector<double> real = difference_sizes(chosen);
    std::vector<double> by_chance;
    int done = 0;
    for (; done < most_checks; ++done) {
        if (done >= fewest_checks && most_checks * sum_of_squared_sizes(by_chance) <= sum_of_squared_sizes(real)) break;
        const Groups groups = permuted(done);
        const Problem shuffled{groups, problem.space, problem.options};
        const std::unique_ptr<PenalisedModel> model = method.penalised()->model(shuffled);
        PenaltyPath path(*model, shuffled, chosen.penalty);
        path.descend_to_penalty(chosen.penalty);
        const std::vector<double> sizes = difference_sizes(path.last());
        if (sum_of_squared_sizes(sizes) >= sum_of_squared_sizes(real)) return INFINITY;
        by_chance.insert(by_chance.end(), sizes.begin(), sizes.end());
    }

    std::ranges::sort(by_chance, std::greater());
    for (std::size_t count = real.size(); count > 0; --count) {
        const auto reaching = std::ranges::upper_bound(by_chance, real[count - 1], std::greater()) - by_chance.begin();
        if (static_cast<double>(reaching) <= most_permuted_share * done * static_cast<double>(count))
            return real[count - 1];
    }
    return INFINITY;
}

}  // namespace rewired
