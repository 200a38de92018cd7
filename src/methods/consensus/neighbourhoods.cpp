#include "methods/consensus/neighbourhoods.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "base/random.hpp"
#include "methods/screen/candidates.hpp"

namespace rewired {
namespace {

constexpr Index random_pairs_wanted = 4000;

/// Draws partners for the first of `genes`, appends those that are new, and gives the position of each.
std::vector<int> add_random_partners(std::vector<int>& genes, Index all_genes, std::uint64_t seed) {
    Random random(seed, "random pairs", genes.front());
    std::vector<int> positions;
    for (Index k = 0; k < std::min((random_pairs_wanted - 1) / all_genes + 1, all_genes - 1); ++k) {
        const auto partner = static_cast<int>((genes.front() + 1 + random.below(all_genes - 1)) % all_genes);
        positions.push_back(static_cast<int>(std::ranges::find(genes, partner) - genes.begin()));
        if (positions.back() == std::ssize(genes)) genes.push_back(partner);
    }
    return positions;
}

}  // namespace

Neighbourhoods find_neighbourhoods(const GroupCorrelations& correlations, const Problem& problem) {
    const Index genes = problem.groups.genes();
    std::vector<std::vector<int>> candidates =
        screen_candidates(correlations, problem.space, candidates_option(problem.options));
    Neighbourhoods found{std::vector<Neighbourhood>(genes)};
    std::vector<std::vector<Relation>> random_pairs(genes);
    parallel_blocks(genes, 32, [&](Index begin, Index end) {
        JointRegression regression(correlations);
        for (auto target = static_cast<int>(begin); target < end; ++target) {
            Neighbourhood& around = found.of_gene[target];
            around.candidates = std::move(candidates[target]);
            const auto count = static_cast<int>(around.candidates.size());
            std::vector<int> members = around.candidates;
            members.insert(members.begin(), target);
            const std::vector<int> drawn = add_random_partners(members, genes, problem.options.seed);
            const auto relations = [&] {
                std::vector<Relation> each(count);
                for (int k = 0; k < count; ++k) each[k] = regression.relation(k + 1);
                return each;
            };
            regression.start(members);
            around.plain = relations();
            for (const int position : regression.select_predictors(count))
                around.neighbours.push_back(members[position]);
            around.direct = relations();
            around.explained = regression.explained();
            for (const int position : drawn) random_pairs[target].push_back(regression.relation(position));
        }
    });
    for (const auto& some : random_pairs) found.random_pairs.insert(found.random_pairs.end(), some.begin(), some.end());
    return found;
}

}  // namespace rewired
