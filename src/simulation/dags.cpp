#include "simulation/dags.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "base/fail.hpp"
#include "base/progress.hpp"
#include "simulation/generators.hpp"

namespace rewired {
namespace {

/// Beyond this, noise is lost in the six digits that are written.
constexpr double most_amplification = 1e4;
constexpr double most_arrows = 2e7;

/// Takes a share of the arrows away, in turn from one copy of the network and from the other.
void drop_arrows(std::vector<Arrow>& cases, std::vector<Arrow>& control, double share, Random& random) {
    std::vector<Arrow> shuffled = cases;
    random.shuffle(shuffled);
    const auto dropped = shuffled.begin() + std::lround(share * shuffled.size());
    const auto middle = shuffled.begin() + (dropped - shuffled.begin()) / 2;
    const std::set<Arrow> lost(shuffled.begin(), middle), gained(middle, dropped);
    std::erase_if(cases, [&](const Arrow& arrow) { return lost.contains(arrow); });
    std::erase_if(control, [&](const Arrow& arrow) { return gained.contains(arrow); });
}

std::vector<TrueEdge> differing_arrows(const std::vector<Arrow>& cases, const std::vector<Arrow>& control,
                                       double weight) {
    const std::set<Arrow> in_cases(cases.begin(), cases.end()), in_control(control.begin(), control.end());
    std::vector<TrueEdge> edges;
    for (const Arrow& arrow : cases) {
        if (!in_control.contains(arrow)) edges.push_back({arrow.first, arrow.second, weight, 0});
    }
    for (const Arrow& arrow : control) {
        if (!in_cases.contains(arrow)) edges.push_back({arrow.first, arrow.second, 0, weight});
    }
    return edges;
}

}  // namespace

std::vector<Arrow> random_arrows(int genes, double density, Random& random) {
    if (density * genes * genes / 2 > most_arrows) {
        refuse("--density {} gives over {:.0f} edges among {} genes. Lower it.", density, most_arrows, genes);
    }
    std::vector<int> order(genes);
    std::iota(order.begin(), order.end(), 0);
    random.shuffle(order);
    std::vector<Arrow> arrows;
    if (density == 0) return arrows;
    // Geometric gaps between the arrows make the time follow their number, not that of the pairs.
    const auto gap = [&] { return std::floor(std::log(random.uniform()) / std::log1p(-density)); };
    for (int target = 1; target < genes; ++target) {
        double source = gap();
        while (source < target) {
            arrows.emplace_back(order[static_cast<int>(source)], order[target]);
            source += 1 + gap();
        }
    }
    return arrows;
}

Matrix sample_network(const std::vector<Arrow>& arrows, const std::function<Vector(std::size_t arrow)>& weights_of,
                      Index samples, int genes, Random& random) {
    Matrix values(samples, genes);
    for (double& value : values.reshaped()) value = random.normal();
    for (std::size_t arrow = 0; arrow < arrows.size(); ++arrow) {
        const auto [source, target] = arrows[arrow];
        check_cancelled();
        values.col(target) += weights_of(arrow).cwiseProduct(values.col(source));
        if (values.col(target).norm() > most_amplification * std::sqrt(samples)) {
            refuse("In this network, regulation amplifies noise more than {}-fold. Lower --density or --weight.",
                   most_amplification);
        }
    }
    return values;
}

Draw draw_dags(const SimulationOptions& options, std::uint64_t seed) {
    const int genes = options.n_genes.value_or(200);
    const Index case_samples = options.n_case.value_or(100), control_samples = options.n_control.value_or(case_samples);
    const double density = options.density.value_or(1.0 / genes), weight = options.weight.value_or(1);
    check_simulation_size(genes, case_samples + control_samples);

    Random network(seed, "network");
    std::vector<Arrow> control = random_arrows(genes, density, network);
    std::vector<Arrow> cases = options.rewiring ? control : random_arrows(genes, density, network);
    if (options.rewiring) drop_arrows(cases, control, *options.rewiring, network);

    const auto sampled = [&](const std::vector<Arrow>& arrows, Index samples, std::string_view purpose) -> Matrix {
        Random random = sampling_stream(options, seed, purpose);
        const auto weights_of = [&](std::size_t) { return Vector::Constant(samples, weight); };
        return options.noise.value_or(0.1) * sample_network(arrows, weights_of, samples, genes, random);
    };
    return Draw::of_two(sampled(cases, case_samples, "case samples"),
                        sampled(control, control_samples, "control samples"), differing_arrows(cases, control, weight));
}

}  // namespace rewired
