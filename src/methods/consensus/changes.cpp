#include "methods/consensus/changes.hpp"

#include "base/parallel.hpp"
#include "methods/consensus/hidden_causes.hpp"

namespace rewired::consensus {
namespace {

/// The variance of the z-scores of ordinary pairs, given one gene's neighbours, where it is clearly above 1.
float inflation_of(const Network& network, const std::vector<std::vector<int>>& related) {
    const Index genes = std::ssize(related), side = std::lround(std::sqrt(ordinary_pairs)),
                count = std::min(genes, side);
    Regression regression(network);
    double sum = 0, seen = 0;
    for (Index k = 0; k < count; ++k) {
        const auto gene = static_cast<int>(k * genes / count);
        std::vector<int> members = related[gene];
        members.insert(members.begin(), gene);
        const auto last = static_cast<int>(related[gene].size());
        for (Index step = 0; step < count; ++step) {
            const auto other = static_cast<int>((k + step * genes / count) % genes);
            if (std::ranges::count(members, other) == 0) members.push_back(other);
        }
        regression.start(members);
        regression.grow(last);
        regression.prune();
        for (int position = last + 1; position < std::ssize(members); ++position, ++seen) {
            const float z = regression.contrast(position, position % network.count()).z();
            sum += std::min(z * z, large_price);
        }
    }
    return seen == 0 ? 1 : static_cast<float>(std::max(1.0, sum / seen - std::sqrt(2 / seen)));
}

/// The evidence for a pair in the target's regression. `fitted` has the target's neighbours.
float direct_evidence(const Regression& fitted, Regression& trial, int position, int last, const Change& change,
                      const Evidence& evidence) {
    trial = fitted;
    const bool is_neighbour = fitted.holds(position);
    trial.toggle(position);
    if (!is_neighbour) {
        trial.prune(position);
        trial.toggle(position);
    }
    const Contrast view = trial.contrast(position, change.apart);
    const float beside = trial.fit();
    // Were the pair unrelated, other genes might stand in.
    if (is_neighbour) trial.grow(last, position);
    return evidence(view, change.sign, std::max(0.0F, (is_neighbour ? trial : fitted).fit() - beside));
}

/// Whether the gene shares most of its variance with its closest one, in every group.
bool has_near_copy(const Labelled& labelled, int gene) {
    const std::vector<int>& related = labelled.background.related[gene];
    return !related.empty() && std::ranges::all_of(labelled.adjusted.correlations, [&](const CorrelationBlocks& group) {
        return 2 * std::pow(group.between(gene, related.front()), 2.0F) > 1;
    });
}

}  // namespace

Labelled::Labelled(const Problem& problem, const Background& known)
    : space(problem.space),
      background(known),
      without_causes_(known.causes.cols() > 0 ? std::optional(without_causes(problem.groups, known.causes))
                                              : std::nullopt),
      raw(problem.groups, 0),
      adjusted(without_causes_ ? *without_causes_ : problem.groups, genes_worth_holding(problem.groups)) {
    raw.inflation = adjusted.inflation = inflation_of(adjusted, background.related);
}

void Labelled::allow_for_noise() {
    std::vector<std::vector<Contrast>> pairs(adjusted.count());
    Regression regression(adjusted);
    for (int gene = 0; gene < std::ssize(background.related); ++gene) {
        const std::span related(background.related[gene]);
        for (const int other : related.first(std::min<std::size_t>(few_genes, related.size()))) {
            regression.start(std::array{gene, other});
            for (int apart = 0; apart < adjusted.count(); ++apart)
                pairs[apart].push_back(regression.contrast(1, apart, Scale::common));
        }
    }
    for (std::vector<Contrast>& some : pairs) adjusted.attenuations.emplace_back(std::move(some), regression.price());
}

float Labelled::owed_to_noise(const ScreenedPair& pair) const {
    const Contrast view = adjusted.contrast(pair.first, pair.second, pair.apart);
    return background.evidence({view.apart, view.rest}, pair.sign) - background.evidence(view, pair.sign);
}

Changes find_changes(const Labelled& labelled) {
    const Background& background = labelled.background;
    const Evidence& evidence = background.evidence;
    const Index genes = std::ssize(background.related);
    Changes found{{}, std::vector<std::vector<int>>(genes), std::vector<std::vector<int>>(genes)};

    // A pair is examined in the regression of each gene of which it is one of the strongest.
    std::vector<std::vector<int>> examined(genes);
    std::vector<bool> has_stronger(genes), is_peak;
    for (const ScreenedPair& pair : screen_pairs(labelled.adjusted, labelled.space, evidence,
                                                 {background.least_z, Evidence::least(), most_scored_pairs})) {
        if (labelled.space.same_locus(pair.first, pair.second)) continue;
        bool taken = false;
        for (const auto& [source, target] : {std::pair(pair.first, pair.second), std::pair(pair.second, pair.first)}) {
            if (std::ssize(examined[target]) == most_predictors || !labelled.space.allows(source, target)) continue;
            examined[target].push_back(static_cast<int>(found.each.size()));
            taken = true;
        }
        if (!taken) continue;
        found.each.push_back({pair});
        is_peak.push_back(!has_stronger[pair.first] && !has_stronger[pair.second]);
        has_stronger[pair.first] = has_stronger[pair.second] = true;
    }

    std::vector<std::array<float, 2>> direct(found.each.size(), {-INFINITY, -INFINITY});
    parallel_blocks(genes, 64, [&](Index begin, Index end) {
        Regression fitted(labelled.adjusted), trial(labelled.adjusted);
        for (auto gene = static_cast<int>(begin); gene < end; ++gene) {
            if (examined[gene].empty()) continue;
            std::vector<int> members{gene};
            for (const int k : examined[gene]) members.push_back(found.each[k].other_than(gene));
            for (const int other : background.related[gene]) {
                if (std::ranges::count(members, other) == 0) members.push_back(other);
            }
            const int last = static_cast<int>(members.size()) - 1;
            fitted.start(members);
            fitted.grow(last);
            fitted.prune();
            for (int position = 1; position <= last; ++position) {
                if (fitted.holds(position)) found.neighbours[gene].push_back(members[position]);
                if (position > std::ssize(examined[gene])) continue;
                const int k = examined[gene][position - 1];
                direct[k][gene == found.each[k].second ? 1 : 0] =
                    direct_evidence(fitted, trial, position, last, found.each[k], evidence);
            }
            found.candidates[gene].assign(members.begin() + 1, members.end());
        }
    });

    parallel_blocks(std::ssize(found.each), 1024, [&](Index begin, Index end) {
        for (Index k = begin; k < end; ++k) {
            Change& change = found.each[k];
            const float plain = change.evidence;
            // Near copies, such as second probes, hide each other's changes. The strongest of those stands for all.
            const bool stands_for_copies =
                is_peak[k] && (has_near_copy(labelled, change.first) || has_near_copy(labelled, change.second));
            const float held =
                std::max({direct[k][0], direct[k][1], stands_for_copies ? plain - large_price : -INFINITY});
            change.hidden = held > std::max(direct[k][0], direct[k][1]) + large_price;
            change.target = direct[k][0] > direct[k][1] ? change.first : change.second;
            change.raw_evidence =
                background.causes.cols() == 0
                    ? plain
                    : evidence(labelled.raw.contrast(change.first, change.second, change.apart), change.sign);
            change.against_chance = direct_weight * held + (1 - direct_weight) * plain;
            change.ceiling = std::min(held + small_price, std::min(plain, change.raw_evidence) + large_price);
        }
    });
    return found;
}

}  // namespace rewired::consensus
