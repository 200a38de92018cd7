#include "inference/modules/set_coherence.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <numeric>

#include "base/parallel.hpp"
#include "base/random.hpp"
#include "methods/modules/common_scale.hpp"
#include "methods/modules/contributions.hpp"
#include "numeric/distributions.hpp"

namespace rewired {
namespace {

constexpr std::int64_t most_set_permutations = 100'000;
/// The contributions that are held at once.
constexpr Index most_held_values = Index{1} << 23;
constexpr Index random_sets = 100;
constexpr std::size_t largest_random_set = 256;

struct SetCoherence {
    double pooled = 0;
    std::vector<double> in_groups;
    /// Of one sample's contribution.
    double variance = 0;
};

SetCoherence summarise_coherence(Coherence coherence) {
    const double variance = (coherence.contributions.array() - coherence.contributions.mean()).square().mean();
    return {coherence.pooled, std::move(coherence.in_groups), std::max(variance, 1e-12)};
}

/// How random sets of one size differ among the groups, as they all do where a group is noisier.
class RandomSets {
public:
    RandomSets(const PooledScores& pooled, std::size_t size) : effective_(pooled.effective) {
        std::vector<SetCoherence> sets(random_sets);
        parallel_for(random_sets, [&](Index set) {
            std::vector<int> genes(pooled.values.cols());
            std::iota(genes.begin(), genes.end(), 0);
            Random(size, "random gene set", set).shuffle(genes);
            genes.resize(size);
            sets[set] = summarise_coherence(coherence_of(pooled, as_module(pooled.values, std::move(genes))));
        });
        double total = 1e-30;
        for (const SetCoherence& set : sets) total += set.pooled * set.pooled / set.variance;
        usual_.resize(effective_.size());
        for (const SetCoherence& set : sets) {
            for (std::size_t k = 0; k < usual_.size(); ++k)
                usual_[k] += set.in_groups[k] * set.pooled / set.variance / total;
        }
        double squares = 0;
        for (const SetCoherence& set : sets) {
            const std::vector<Estimate> excess = excess_of(set);
            std::vector<double> pattern(excess.size());
            std::ranges::transform(excess, pattern.begin(), &Estimate::value);
            squares += std::pow(z_along(excess, pattern, effective_), 2);
        }
        spread_ = std::max(1.0, squares / (random_sets * contrasts()));
    }

    [[nodiscard]] double p_value(const SetCoherence& set) const {
        const double z = z_along(excess_of(set), set.in_groups, effective_);
        return z > 0 ? f_upper_tail(z * z / contrasts() / spread_, contrasts(), (random_sets - 1) * contrasts()) : 1;
    }

private:
    [[nodiscard]] double contrasts() const { return static_cast<double>(effective_.size() - 1); }

    [[nodiscard]] std::vector<Estimate> excess_of(const SetCoherence& set) const {
        std::vector<Estimate> excess;
        excess.reserve(usual_.size());
        for (std::size_t k = 0; k < usual_.size(); ++k)
            excess.push_back({set.in_groups[k] - usual_[k] * set.pooled, set.variance / effective_[k]});
        return excess;
    }

    std::vector<double> effective_;
    /// The coherence in each group, as a multiple of the pooled one.
    std::vector<double> usual_;
    /// The variance of the sets' z-scores about that.
    double spread_ = 1;
};

std::size_t size_class(const std::vector<int>& set) {
    return std::min(std::bit_floor(set.size()), largest_random_set);
}

}  // namespace

std::vector<SetChange> test_set_coherence(const PooledScores& pooled, const PermutationScheme& scheme,
                                          const std::vector<std::vector<int>>& sets) {
    std::map<std::size_t, RandomSets> by_size;
    std::vector<std::size_t> tested;
    for (std::size_t set = 0; set < sets.size(); ++set) {
        if (sets[set].empty()) continue;
        tested.push_back(set);
        by_size.try_emplace(size_class(sets[set]), pooled, size_class(sets[set]));
    }

    std::vector<SetChange> changes(sets.size());
    const Index batch = std::max<Index>(1, most_held_values / pooled.values.rows());
    for (Index first = 0; first < std::ssize(tested); first += batch) {
        const Index count = std::min(batch, std::ssize(tested) - first);
        Samples contributions(pooled.values.rows(), count);
        parallel_blocks(count, 16, [&](Index begin, Index end) {
            for (Index k = begin; k < end; ++k) {
                const Coherence coherence = coherence_of(pooled, as_module(pooled.values, sets[tested[first + k]]));
                contributions.col(k) = coherence.contributions;
                changes[tested[first + k]] = {
                    .in_groups = coherence.in_groups,
                    .competitive_p_value =
                        by_size.at(size_class(sets[tested[first + k]])).p_value(summarise_coherence(coherence))};
            }
        });
        Samples sums = scheme.block_sums(std::move(contributions));
        const std::vector<double> scores = observed_z_scores(scheme, sums);
        const std::vector<double> p_values =
            sequential_p_values(scheme, std::move(sums), scores, most_set_permutations);
        for (Index k = 0; k < count; ++k) {
            SetChange& change = changes[tested[first + k]];
            change.score = scores[k];
            change.p_value = p_values[k];
            change.competitive_p_value = std::max(change.competitive_p_value, change.p_value);
        }
    }
    return changes;
}

}  // namespace rewired
