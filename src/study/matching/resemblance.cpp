#include "study/matching/resemblance.hpp"

#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "numeric/kernels/product.hpp"
#include "numeric/linalg/lapack.hpp"
#include "numeric/standardise.hpp"
#include "study/prepare/floor.hpp"

namespace rewired {
namespace {

constexpr Index most_samples_seen = 1500;
constexpr Index most_genes_seen = 400;
/// So many times as many genes are tried, since most genes of single cells are too rare to say anything.
constexpr Index rounds_of_genes = 8;
constexpr double least_detected_share = 0.1;
constexpr float largest_z = 3;

/// In runs, since the replicates of a sample tend to have neighbouring names.
std::vector<int> rows_to_see(const GroupRows& groups) {
    constexpr Index run = 15;
    const Index runs = most_samples_seen / run / std::ssize(groups);
    std::vector<int> seen;
    for (const std::vector<int>& rows : groups) {
        for (const int number : evenly_spread((std::ssize(rows) + run - 1) / run, runs))
            seen.insert(seen.end(), rows.begin() + number * run,
                        rows.begin() + std::min((number + 1) * run, std::ssize(rows)));
    }
    std::ranges::sort(seen);
    return seen;
}

struct SeenGene {
    /// Empty if the gene is too rare in some group.
    Eigen::VectorXf z_scores;
    Eigen::VectorXi detected;
};

SeenGene see_gene(const Layer& layer, int gene, const std::vector<int>& rows, const GroupRows& places) {
    const Vector given = layer.measurements().read(gene)(rows);
    const Eigen::VectorXi detected = (given.array() > floor_of(given)).cast<int>();
    for (const std::vector<int>& group : places) {
        if (detected(group).sum() <= least_detected_share * group.size()) return {};
    }
    Vector values = layer.levelled(layer.normalised(gene))(rows);
    for (const std::vector<int>& group : places) {
        Vector part = values(group);
        standardise_with_gaps(part, static_cast<double>(part.size()));
        values(group) = part;
    }
    return {values.cast<float>(), detected};
}

Samples see_genes(const Layer& layer, Resemblance& seen) {
    GroupRows places(layer.group_count());
    for (int place = 0; place < seen.groups.size(); ++place) places[seen.groups[place]].push_back(place);
    const std::vector<int> tried = evenly_spread(layer.measurements().gene_count(), most_genes_seen * rounds_of_genes);
    Samples z_scores(std::ssize(seen.rows), most_genes_seen);
    seen.detected.setZero(z_scores.rows());
    const Index rounds = (std::ssize(tried) + most_genes_seen - 1) / most_genes_seen;
    for (Index round = 0; round < rounds && seen.genes < most_genes_seen; ++round) {
        std::vector<SeenGene> genes((std::ssize(tried) - round + rounds - 1) / rounds);
        parallel_for(std::ssize(genes),
                     [&](Index k) { genes[k] = see_gene(layer, tried[round + k * rounds], seen.rows, places); });
        for (const SeenGene& gene : genes) {
            if (gene.z_scores.size() == 0 || seen.genes == most_genes_seen) continue;
            z_scores.col(seen.genes++) = gene.z_scores;
            seen.detected += gene.detected;
        }
    }
    return z_scores.leftCols(seen.genes);
}

Samples with_unit_rows(const Samples& values) {
    return values.array().colwise() / values.rowwise().norm().array().max(std::numeric_limits<float>::min());
}

Eigen::MatrixXf correlations_between_units(const Samples& values, const std::vector<int>& units) {
    const Samples scaled = with_unit_rows(values);
    Eigen::MatrixXf correlations(values.rows(), values.rows());
    multiply_lower(correlations, scaled, scaled.transpose());
    mirror_lower_triangle(correlations);
    for (Index b = 0; b < values.rows(); ++b) {
        for (Index a = 0; a < values.rows(); ++a) correlations(a, b) *= static_cast<float>(units[a] != units[b]);
    }
    return correlations;
}

Samples without_leading_components(const Samples& values) {
    // Any more, and they would hold the libraries of a small study, or all that a few genes have to say.
    const Index count = std::min<Index>({values.rows() / 16, values.cols() / 4, 30});
    const Matrix exact = values.cast<double>();
    const Matrix axes = symmetric_eigen(times_own_transpose(exact.transpose())).vectors.rightCols(count);
    return (exact - exact * axes * axes.transpose()).cast<float>();
}

}  // namespace

Resemblance measure_resemblance(const Layer& layer, const Setting& setting) {
    Resemblance seen{.rows = rows_to_see(setting.groups)};
    seen.groups = levels_of_rows(setting.condition.groups, seen.rows);
    Samples z_scores = see_genes(layer, seen);
    if (seen.genes < 2) return seen;
    seen.extremity = z_scores.cast<double>().array().square().rowwise().mean();
    z_scores = z_scores.cwiseMin(largest_z).cwiseMax(-largest_z);

    const std::vector<int> units = levels_of_rows(setting.design.units, seen.rows);
    const auto half = [&](Index first) -> Samples {
        return z_scores(Eigen::indexing::all, Eigen::seq(first, seen.genes - 1, 2));
    };
    seen.correlations = correlations_between_units(half(0), units);
    const Samples noise = with_unit_rows(without_leading_components(half(1)));
    seen.nearest.resize(noise.rows());
    seen.shared_noise.resize(noise.rows());
    const Eigen::Map<const Eigen::ArrayXi> groups(seen.groups.data(), noise.rows());
    for (Index sample = 0; sample < noise.rows(); ++sample) {
        const auto shared_with_nearest = [&](const auto& is_candidate, int& nearest) {
            const bool exists = is_candidate.select(seen.correlations.col(sample).array(), 0).maxCoeff(&nearest) > 0;
            return exists ? noise.row(sample).dot(noise.row(nearest)) : 0;
        };
        int stranger = 0;
        seen.shared_noise[sample] = shared_with_nearest(groups == groups[sample], seen.nearest[sample]) -
                                    shared_with_nearest(groups != groups[sample], stranger);
    }
    seen.correlations = correlations_between_units(z_scores, units);
    return seen;
}

}  // namespace rewired
