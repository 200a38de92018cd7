#include <array>
#include <cmath>

#include "base/progress.hpp"
#include "base/random.hpp"
#include "simulation/generators.hpp"

namespace rewired {
namespace {

/// Standard deviations of log counts: between genes, between libraries, and between the samples of one gene.
constexpr double gene_spread = 1.2, library_spread = 0.3, biological_spread = 0.7;

/// By inversion, outward from the mode, which takes about sqrt(mean) steps.
double poisson_draw(double mean, Random& random) {
    double low = std::floor(mean), high = low;
    double low_mass = std::exp(low * std::log(mean) - mean - std::lgamma(low + 1)), high_mass = low_mass;
    double left = random.uniform() - low_mass;
    while (left > 0 && low_mass + high_mass > 1e-18) {
        high_mass *= mean / ++high;
        left -= high_mass;
        if (left <= 0) return high;
        low_mass *= low / mean;
        if (low > 0) --low;
        left -= low_mass;
    }
    return low;
}

void sample_counts(Matrix& values, double depth, Random& random) {
    Vector libraries(values.rows());
    for (double& library : libraries) library = library_spread * random.normal();
    for (auto gene : values.colwise()) {
        check_cancelled();
        const double level = std::log(depth) + gene_spread * random.normal();
        for (Index sample = 0; sample < gene.size(); ++sample) {
            gene[sample] = poisson_draw(std::exp(level + libraries[sample] + biological_spread * gene[sample]), random);
        }
    }
}

void bend_genes(Matrix& values, std::string_view margins, Random& random) {
    constexpr std::array<double (*)(double), 3> bends = {
        [](double z) { return std::exp(z); },
        [](double z) { return z * std::exp(z * z / 4); },
        [](double z) { return std::erf(z / std::numbers::sqrt2); },
    };
    for (auto gene : values.colwise()) {
        const auto bend = bends[margins == "mixed" ? random.below(bends.size()) : margins == "heavy"];
        for (double& value : gene) value = bend(value);
    }
}

}  // namespace

void apply_margins(Draw& draw, const SimulationOptions& options, std::uint64_t seed) {
    if (options.margins.empty() || options.margins == "normal") return;
    Matrix& values = draw.values;
    // An outlier in the user's own data would overflow the exponentials.
    constexpr double farthest = 8;
    for (auto gene : values.colwise()) {
        gene.stableNormalize();
        gene = (gene * std::sqrt(gene.size())).cwiseMax(-farthest).cwiseMin(farthest);
    }
    Random random = sampling_stream(options, seed, "margins");
    if (options.margins == "counts") {
        sample_counts(values, options.depth.value_or(50), random);
    } else {
        bend_genes(values, options.margins, random);
    }
}

}  // namespace rewired
