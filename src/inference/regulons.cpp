#include "inference/regulons.hpp"

#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "methods/modules/common_scale.hpp"
#include "methods/modules/contributions.hpp"
#include "numeric/distributions.hpp"
#include "numeric/median.hpp"

namespace rewired {
namespace {

constexpr Index regulon_gate_permutations = 2000;
constexpr std::int64_t most_regulon_permutations = 100'000;
/// Fewer other genes give no sound measure of how much a regulator's correlations change by chance.
constexpr std::size_t fewest_other_genes = 30;

/// The targets, with signed weights whose sizes sum to 1. An unknown sign is that of the pooled correlation.
Module signed_targets(const PooledScores& pooled, std::span<const KnownEdge> edges) {
    Module targets;
    float total = 0;
    for (const KnownEdge& edge : edges) total += edge.weight;
    for (const KnownEdge& edge : edges) {
        const float sign = edge.sign != 0 ? static_cast<float>(edge.sign)
                                          : pooled.values.col(edge.source).dot(pooled.values.col(edge.target));
        targets.genes.push_back(edge.target);
        targets.weights.push_back(std::copysign(edge.weight / total, sign));
    }
    return targets;
}

Eigen::VectorXf grip_contributions(const PooledScores& pooled, int regulator, const Module& targets) {
    const auto x = pooled.values.col(regulator);
    Eigen::ArrayXf sum = Eigen::ArrayXf::Zero(x.size());
    for (std::size_t k = 0; k < targets.genes.size(); ++k) {
        const auto y = pooled.values.col(targets.genes[k]);
        sum += targets.weights[k] * correlation_contributions(x, y, x.dot(y) / static_cast<float>(x.size()));
    }
    return sum;
}

/// The lesser of the z-scores of the covariance and of the slope, on the scale that the groups share.
double z_on_common_scale(const ScaledGroups& groups, const RegulonChange& change, const Module& targets) {
    const auto& [pooled, spreads] = groups;
    std::vector<Estimate> covariances, slopes;
    for (Index group = 0; group < pooled.group_count(); ++group) {
        Module scaled = targets;
        for (std::size_t k = 0; k < scaled.genes.size(); ++k) scaled.weights[k] *= spreads(scaled.genes[k], group);
        const Eigen::VectorXf score = module_score(pooled.values, scaled),
                              shared = score.cwiseProduct(pooled.shares.col(group));
        const double spread = std::max(spreads(change.regulator, group), 1e-6F), samples = pooled.effective[group] - 1;
        const double along = shared.dot(pooled.values.col(change.regulator)), variance = shared.dot(score);
        covariances.push_back({spread * along, spread * spread * (variance + along * along) / samples});
        slopes.push_back({along / spread, std::max(variance - along * along, 0.0) / (spread * spread * samples)});
    }
    return std::min(z_along(covariances, change.in_groups, pooled.effective),
                    z_along(slopes, change.in_groups, pooled.effective));
}

/// The regulator's values, weighted so that their product with a gene is the change in the two's correlation.
Eigen::VectorXf contrasted(const PooledScores& pooled, const RegulonChange& change) {
    const Eigen::Map<const Vector> sizes(pooled.effective.data(), pooled.group_count()),
        pattern(change.in_groups.data(), pooled.group_count());
    const Vector contrast = sizes.array() * (pattern.array() - sizes.dot(pattern) / sizes.sum());
    return (pooled.shares * contrast.cast<float>()).cwiseProduct(pooled.values.col(change.regulator));
}

/// How far the targets' changes stand out from those of the other genes.
double z_against_other_genes(const Eigen::VectorXf& changes, int regulator, const Module& targets) {
    std::vector<double> others;
    for (int gene = 0; gene < changes.size(); ++gene) {
        if (gene != regulator && !std::ranges::binary_search(targets.genes, gene)) others.push_back(changes[gene]);
    }
    if (others.size() < fewest_other_genes) return INFINITY;
    const double middle = median_of(others);
    for (double& other : others) other = std::abs(other - middle);
    double sum = 0, squares = 0;
    for (std::size_t k = 0; k < targets.genes.size(); ++k) {
        sum += targets.weights[k] * (changes[targets.genes[k]] - middle);
        squares += targets.weights[k] * targets.weights[k];
    }
    return sum / std::max(std::sqrt(squares) * median_of(others) / normal_quantile(0.75), 1e-30);
}

}  // namespace

RegulonChanges test_regulons(const ScaledGroups& groups, const ScaledGroups& without_causes,
                             const PermutationScheme& scheme, std::span<const KnownEdge> edges) {
    const PooledScores& pooled = groups.pooled;
    RegulonChanges changes;
    std::vector<std::pair<std::size_t, Module>> tested;
    while (!edges.empty()) {
        const int regulator = edges.front().source;
        const auto count =
            static_cast<int>(std::ranges::upper_bound(edges, regulator, {}, &KnownEdge::source) - edges.begin());
        Module targets = signed_targets(pooled, edges.first(count));
        const Vector grips = (pooled.shares.transpose() *
                              module_score(pooled.values, targets).cwiseProduct(pooled.values.col(regulator)))
                                 .cast<double>();
        if (count >= fewest_targets) tested.emplace_back(changes.each.size(), std::move(targets));
        changes.each.push_back({regulator, count, {grips.begin(), grips.end()}});
        edges = edges.subspan(count);
    }
    if (tested.empty()) return changes;

    Samples sums(scheme.blocks(), std::ssize(tested));
    std::vector<double> scores(tested.size());
    parallel_blocks(std::ssize(tested), 32, [&](Index begin, Index end) {
        Samples contributions(pooled.values.rows(), end - begin), weighted = contributions;
        for (Index k = begin; k < end; ++k) {
            const RegulonChange& change = changes.each[tested[k].first];
            contributions.col(k - begin) = grip_contributions(pooled, change.regulator, tested[k].second);
            weighted.col(k - begin) = contrasted(pooled, change);
        }
        sums.middleCols(begin, end - begin) = scheme.block_sums(std::move(contributions));
        const Samples with_genes = pooled.values.transpose() * weighted;
        for (Index k = begin; k < end; ++k) {
            const auto& [place, targets] = tested[k];
            const RegulonChange& change = changes.each[place];
            scores[k] = std::min({z_on_common_scale(groups, change, targets),
                                  z_on_common_scale(without_causes, change, targets),
                                  z_against_other_genes(with_genes.col(k - begin), change.regulator, targets)});
        }
    });
    Samples z;
    Relabellings(scheme, 0, regulon_gate_permutations).z_scores(sums, z);
    for (Index k = 0; k < z.cols(); ++k)
        z(0, k) = static_cast<float>(scores[k] = std::clamp<double>(scores[k], 0, z(0, k)));
    for (const auto& labelling : z.rowwise()) changes.top_scores.push_back(labelling.maxCoeff());
    const std::vector<double> p_values =
        sequential_p_values(scheme, std::move(sums), scores, most_regulon_permutations);
    for (std::size_t k = 0; k < tested.size(); ++k) {
        changes.each[tested[k].first].score = scores[k];
        changes.each[tested[k].first].p_value = p_values[k];
    }
    return changes;
}

}  // namespace rewired
