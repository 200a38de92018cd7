#include "methods/consensus/background.hpp"

#include "methods/consensus/hidden_causes.hpp"
#include "methods/consensus/pair_screen.hpp"
#include "numeric/distributions.hpp"

namespace rewired::consensus {
namespace {

/// The share of the pairs under test that are clearly correlated in the pooled groups, from an even spread of them.
double related_share(const Samples& values, double samples, const EdgeSpace& space) {
    const double least =
        std::tanh(std::sqrt(large_price / std::max(samples - 3, 1.0))) * static_cast<double>(values.rows());
    double related = 1, seen = 1;
    const auto look = [&](Index a, Index b) {
        related += std::abs(values.col(a).dot(values.col(b))) > least ? 1 : 0;
        ++seen;
    };
    if (space.has_list()) {
        for (const KnownEdge& edge : space.listed()) look(edge.source, edge.target);
        return related / seen;
    }
    // Genes with like names are often related, so each is paired with those halfway round.
    const Index genes = values.cols(), partners = std::min<Index>(genes / 2, 1 + Index{10} * ordinary_pairs / genes);
    for (Index gene = 0; gene < genes; ++gene) {
        for (Index k = 0; k < partners; ++k) look(gene, (gene + genes / 2 - k) % genes);
    }
    return related / seen;
}

}  // namespace

Background::Background(const Problem& problem) {
    const Groups& groups = problem.groups;
    PooledScores pooled = pool_groups(groups);
    const std::int64_t candidates = (candidates_option(problem.options) + 1) / 2;
    related = related_genes(pooled.values, problem.space, candidates);
    causes = find_hidden_causes(groups, pooled, related);
    if (causes.cols() > 0) {
        remove_causes(pooled.values, causes);
        related = related_genes(pooled.values, problem.space, candidates);
    }
    const double samples = pooled.total_effective() - static_cast<double>(causes.cols());
    const auto count = static_cast<double>(groups.each.size());
    const double tests = static_cast<double>(problem.space.pair_count(groups.genes())) * (count == 2 ? 1 : count);
    evidence = {tests, related_share(pooled.values, samples, problem.space), samples / count};
    const double by_chance = std::max<double>(ordinary_pairs, 2 * groups.genes());
    least_z = by_chance < tests ? -normal_quantile(by_chance / tests / 2) : 0;
}

}  // namespace rewired::consensus
