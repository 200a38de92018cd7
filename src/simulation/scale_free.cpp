#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/fail.hpp"
#include "base/random.hpp"
#include "numeric/linalg/lapack.hpp"
#include "simulation/generators.hpp"

namespace rewired {
namespace {

/// The dense eigenproblems take about a minute at this size.
constexpr int most_scale_free_genes = 5000;

struct Network {
    Matrix adjacency;
    std::vector<std::pair<int, int>> edges{};

    void set(int a, int b, bool linked) { adjacency(a, b) = adjacency(b, a) = linked; }
    [[nodiscard]] bool has(int a, int b) const { return adjacency(a, b) != 0; }
};

/// Barabasi and Albert: each new gene links to earlier ones, with odds of one more than their degree.
Network grow_network(int genes, int links, Random& random) {
    std::vector<int> order(genes);
    std::iota(order.begin(), order.end(), 0);
    random.shuffle(order);
    Network network{Matrix::Zero(genes, genes)};
    std::vector<int> urn;
    for (int grown = 0; grown < genes; ++grown) {
        const int gene = order[grown], wanted = std::min(links, grown);
        const std::int64_t tickets = std::ssize(urn);
        for (int made = 0; made < wanted;) {
            const int partner = urn[random.below(tickets)];
            if (network.has(gene, partner)) continue;
            network.set(gene, partner, true);
            network.edges.emplace_back(gene, partner);
            urn.push_back(partner);
            ++made;
        }
        urn.insert(urn.end(), wanted + 1, gene);
    }
    return network;
}

/// Replaces A-B and C-D by A-D and C-B, which keeps every degree.
Network with_swaps(Network network, double share, Random& random) {
    const std::int64_t count = std::ssize(network.edges), swaps = std::lround(share * count / 2);
    for (std::int64_t done = 0, tries = 0; done < swaps; ++tries) {
        if (tries > 1000 * swaps) {
            refuse(
                "This network has too few edges that can be swapped. Raise --n-genes, or lower --density or "
                "--rewiring.");
        }
        auto& [a, b] = network.edges[random.below(count)];
        auto& [c, d] = network.edges[random.below(count)];
        if (random.below(2) == 0) std::swap(c, d);
        if (a == c || a == d || b == c || b == d || network.has(a, d) || network.has(c, b)) continue;
        network.set(a, b, false);
        network.set(c, d, false);
        network.set(a, d, true);
        network.set(c, b, true);
        std::swap(b, d);
        ++done;
    }
    return network;
}

struct GaussianSamples {
    Matrix values;
    double edge_partial_correlation = 0;
};

GaussianSamples sample_gaussian(const Network& network, Index samples, const SimulationOptions& options,
                                Random random) {
    const double weight = options.weight.value_or(0.3);
    const SymmetricEigen eigen = symmetric_eigen(weight * network.adjacency);
    const double diagonal = std::abs(eigen.values[0]) + options.ridge.value_or(0.2);
    Matrix noise(samples, eigen.values.size());
    for (double& value : noise.reshaped()) value = random.normal();
    // The symmetric root of the covariance does not depend on the signs that LAPACK gives the eigenvectors.
    Matrix rotated = noise * eigen.vectors;
    rotated.array().rowwise() *= (eigen.values.array() + diagonal).rsqrt().transpose();
    return {rotated * eigen.vectors.transpose(), -weight / diagonal};
}

}  // namespace

Draw draw_scale_free(const SimulationOptions& options, std::uint64_t seed) {
    const int genes = options.n_genes.value_or(100);
    const Index case_samples = options.n_case.value_or(300), control_samples = options.n_control.value_or(case_samples);
    if (genes > most_scale_free_genes) {
        refuse("--n-genes is {}, and the generator scale-free takes at most {}. For more, use --generator dag.", genes,
               most_scale_free_genes);
    }
    check_simulation_size(genes, case_samples + control_samples + genes);

    Random random(seed, "network");
    const auto links = static_cast<int>(std::lround(options.density.value_or(0.05) * genes / 2 + 1e-9));
    const Network control = grow_network(genes, options.density == 0 ? 0 : std::max(links, 1), random);
    const Network cases = with_swaps(control, options.rewiring.value_or(0.1), random);
    const GaussianSamples of_cases =
        sample_gaussian(cases, case_samples, options, sampling_stream(options, seed, "case samples"));
    const GaussianSamples of_control =
        sample_gaussian(control, control_samples, options, sampling_stream(options, seed, "control samples"));

    Draw draw = Draw::of_two(of_cases.values, of_control.values);
    for (int source = 0; source < genes; ++source) {
        for (int target = source + 1; target < genes; ++target) {
            if (cases.has(source, target) == control.has(source, target)) continue;
            draw.rewired.push_back({source, target, cases.has(source, target) * of_cases.edge_partial_correlation,
                                    control.has(source, target) * of_control.edge_partial_correlation});
        }
    }
    return draw;
}

}  // namespace rewired
