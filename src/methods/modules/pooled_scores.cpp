#include "methods/modules/pooled_scores.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/parallel.hpp"

namespace rewired {
namespace {

struct PooledRow {
    int sample = 0;
    int group = 0;
    Index row = 0;
    float weight = 1;
};

std::vector<PooledRow> rows_to_pool(const Groups& groups, Index most_samples) {
    std::vector<PooledRow> chosen;
    int numbered = 0;
    for (int k = 0; k < std::ssize(groups.each); ++k) {
        const Group& group = groups.each[k];
        const Index size = group.values.rows(), kept = std::min(size, most_samples / std::ssize(groups.each));
        for (Index place = 0; place < kept; ++place) {
            const Index row = place * size / kept;
            const auto weight = static_cast<float>(group.weights.size() == 0 ? 1 : group.weights[row]);
            if (weight > 0) chosen.push_back({group.rows.empty() ? numbered++ : group.rows[row], k, row, weight});
        }
    }
    std::ranges::sort(chosen, {}, &PooledRow::sample);
    return chosen;
}

}  // namespace

double PooledScores::total_effective() const {
    return std::accumulate(effective.begin(), effective.end(), 0.0);
}

PooledScores pool_groups(const Groups& groups, Index most_samples) {
    const std::vector<PooledRow> chosen = rows_to_pool(groups, most_samples);
    const Index samples = std::ssize(chosen);
    PooledScores pooled{Samples(samples, groups.genes()), {}, {}, Samples::Zero(samples, std::ssize(groups.each))};
    Eigen::VectorXf unweigh(samples);
    for (Index row = 0; row < samples; ++row) {
        pooled.rows.push_back(chosen[row].sample);
        pooled.groups.push_back(chosen[row].group);
        pooled.shares(row, chosen[row].group) = chosen[row].weight;
        unweigh[row] = 1 / std::sqrt(chosen[row].weight);
    }
    parallel_blocks(groups.genes(), 256, [&](Index begin, Index end) {
        for (Index gene = begin; gene < end; ++gene) {
            for (Index row = 0; row < samples; ++row)
                pooled.values(row, gene) = groups.each[chosen[row].group].values(chosen[row].row, gene) * unweigh[row];
        }
    });
    bool complete = true;
    for (int k = 0; k < std::ssize(groups.each); ++k) {
        const auto kept = std::ranges::count(pooled.groups, k);
        pooled.shares.col(k) /= pooled.shares.col(k).sum();
        pooled.effective.push_back(groups.each[k].worth * static_cast<double>(kept));
        complete = complete && kept == groups.each[k].values.rows();
    }
    if (!complete) standardise_groups(pooled);
    return pooled;
}

void standardise_groups(PooledScores& pooled) {
    parallel_blocks(pooled.values.cols(), 256, [&](Index begin, Index end) {
        for (Index gene = begin; gene < end; ++gene) {
            auto values = pooled.values.col(gene);
            Eigen::ArrayXd mean = Eigen::ArrayXd::Zero(pooled.group_count()), square = mean;
            for (Index row = 0; row < values.size(); ++row) {
                const int group = pooled.groups[row];
                const double part = static_cast<double>(pooled.shares(row, group)) * values[row];
                mean[group] += part;
                square[group] += part * values[row];
            }
            const Eigen::ArrayXd variance = square - mean.square();
            const Eigen::ArrayXd scale = (variance > 1e-4 * square).select(variance.rsqrt(), 0);
            for (Index row = 0; row < values.size(); ++row)
                values[row] = static_cast<float>((values[row] - mean[pooled.groups[row]]) * scale[pooled.groups[row]]);
        }
    });
}

}  // namespace rewired
