#include <algorithm>
#include <numeric>

#include "base/fail.hpp"
#include "base/random.hpp"
#include "simulation/generators.hpp"

namespace rewired {
namespace {

std::vector<int> shuffled_indices(Index count, Random& random) {
    std::vector<int> indices(count);
    std::iota(indices.begin(), indices.end(), 0);
    random.shuffle(indices);
    return indices;
}

/// Each new group has the same share of the former cases, so that their real differences cancel.
Draw deal_samples(const Groups& groups, Index case_samples, Index control_samples, Random& random) {
    const Index former_cases = groups.cases().rows(), total = former_cases + groups.control().rows();
    const std::vector<int> case_order = shuffled_indices(former_cases, random);
    const std::vector<int> control_order = shuffled_indices(total - former_cases, random);
    Matrix mixed(case_samples + control_samples, groups.genes());
    for (Index row = 0; row < mixed.rows(); ++row) {
        const Index cases_dealt = row * former_cases / total;
        const bool from_cases = (row + 1) * former_cases / total > cases_dealt;
        mixed.row(row) = (from_cases ? groups.cases().row(case_order[cases_dealt])
                                     : groups.control().row(control_order[row - cases_dealt]))
                             .cast<double>();
    }
    return Draw::of_two(mixed.topRows(case_samples), mixed.bottomRows(control_samples));
}

}  // namespace

Draw draw_planted(const Groups& groups, const SimulationOptions& options, std::uint64_t seed) {
    const Index case_samples = options.n_case.value_or(groups.cases().rows());
    const Index control_samples = options.n_control.value_or(options.n_case.value_or(groups.control().rows()));
    const Index available = groups.cases().rows() + groups.control().rows();
    if (case_samples + control_samples > available) {
        refuse("--n-case and --n-control ask for {} samples, but the data have {}. Ask for fewer.",
               case_samples + control_samples, available);
    }
    const Index planted = options.planted.value_or(std::clamp(groups.genes() / 10, 1, 20));
    if (2 * planted > groups.genes()) {
        refuse("--planted is {}, but each edge takes two of the {} genes. Plant at most {}.", planted, groups.genes(),
               groups.genes() / 2);
    }

    Random dealer(seed, "deal"), network(seed, "network");
    Draw draw = deal_samples(groups, case_samples, control_samples, dealer);
    const std::vector<int> genes = shuffled_indices(groups.genes(), network);
    for (Index edge = 0; edge < planted; ++edge) {
        const int source = genes[2 * edge], target = genes[2 * edge + 1];
        const double weight = options.weight.value_or(0.8) * (network.below(2) == 0 ? 1 : -1);
        const bool gained = edge % 2 == 0;
        auto group = draw.values.middleRows(gained ? 0 : case_samples, gained ? case_samples : control_samples);
        group.col(target) += weight * group.col(source);
        draw.rewired.push_back({source, target, gained ? weight : 0, gained ? 0 : weight});
    }
    return draw;
}

}  // namespace rewired
