#include "methods/consensus/scores.hpp"

#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "methods/consensus/echoes.hpp"
#include "methods/consensus/evidence.hpp"
#include "methods/consensus/hubs.hpp"
#include "methods/consensus/main_partners.hpp"
#include "methods/consensus/neighbourhoods.hpp"
#include "numeric/distributions.hpp"

namespace rewired {
namespace {

/// The weight of the direct view in a geometric mean with the plain one.
constexpr float direct_weight = 0.6F;
/// The weight of the view given all neighbours, where the network is not sparse at all.
constexpr float strict_weight = 0.4F;
/// Where both genes have a near copy, such as a second probe, the copies hide every direct view of a change. So the
/// pair that changes most for both of its genes stands for it, with this share of its plain evidence.
constexpr float peak_share = 0.7F;
/// A hub's targets together stand in for it, so no second look may have a veto.
constexpr float least_view = 1;

/// A screened pair, and the evidence that it changed in each view of it.
struct ViewedPair : CorrelatedPair {
    /// With no other gene held fixed, or only the rivals.
    float plain = 0;
    /// Given the neighbours of one of its genes, whichever shows more.
    float direct = 0;

    [[nodiscard]] float sign() const { return in_cases > in_control ? 1.0F : -1.0F; }
    [[nodiscard]] float combined() const { return plain > 0 ? plain * std::pow(direct / plain, direct_weight) : 0; }
};

/// For each gene, the candidate whose correlation with it changes most.
std::vector<int> most_changed_partners(const Neighbourhoods& found) {
    std::vector<int> partners;
    partners.reserve(found.of_gene.size());
    for (const Neighbourhood& around : found.of_gene) {
        const auto most = std::ranges::max_element(around.plain, {}, [](const Relation& relation) {
            return std::abs(FisherZ::gap(relation.in_cases, relation.in_control));
        });
        partners.push_back(around.plain.empty() ? -1 : around.candidates[most - around.plain.begin()]);
    }
    return partners;
}

std::vector<ViewedPair> view_pairs(const Neighbourhoods& found, const EdgeSpace& space, const EvidenceScale& scale) {
    const auto genes = std::ssize(found.of_gene);
    const std::vector<int> most_changed = most_changed_partners(found);
    std::vector<std::vector<ViewedPair>> of_target(genes);
    parallel_blocks(genes, 64, [&](Index begin, Index end) {
        for (auto target = static_cast<int>(begin); target < end; ++target) {
            const Neighbourhood& around = found.of_gene[target];
            of_target[target].reserve(around.candidates.size());
            for (std::size_t k = 0; k < around.candidates.size(); ++k) {
                const int source = around.candidates[k];
                if (!space.allows(source, target)) continue;
                const Relation& plain = around.plain[k];
                ViewedPair pair{{std::min(source, target), std::max(source, target), plain.in_cases, plain.in_control}};
                pair.direct = scale.evidence(around.direct[k], pair.sign());
                const bool peak =
                    most_changed[target] == source && (most_changed[source] == target || !space.allows(target, source));
                if (pair.direct == 0 && !peak) continue;
                pair.plain = scale.evidence(plain, pair.sign());
                if (peak) pair.direct = std::max(pair.direct, peak_share * pair.plain);
                pair.score = pair.combined();
                of_target[target].push_back(pair);
            }
        }
    });
    std::vector<std::vector<ViewedPair>> of_first(genes);
    for (const auto& some : of_target) {
        for (const ViewedPair& pair : some) of_first[pair.first].push_back(pair);
    }
    std::vector<ViewedPair> pairs;
    for (auto& some : of_first) {
        std::ranges::sort(some, {}, [](const ViewedPair& pair) { return std::pair(pair.second, -pair.score); });
        std::ranges::unique_copy(some, std::back_inserter(pairs), {}, &ViewedPair::second);
    }
    return pairs;
}

/// Tests a pair again with other genes held fixed.
class SecondLook {
public:
    SecondLook(const GroupCorrelations& correlations, const EvidenceScale& scale)
        : regression_(correlations), scale_(scale) {}

    /// A gene that gains a regulator moves its correlation with everything else, and holding that regulator fixed
    /// undoes it. So this is the least evidence left given each stronger partner of either gene, or given the
    /// strongest of both.
    float given_rivals(const ViewedPair& pair, const MainPartners& of_first, const MainPartners& of_second) {
        members_ = {pair.first, pair.second};
        std::size_t strongest = 0;
        for (const std::size_t place : {0, 1}) {
            for (const auto& [score, gene] : {of_first.best[place], of_second.best[place]}) {
                if (score > pair.score) include(gene);
            }
            if (place == 0) strongest = members_.size();
        }
        float least = pair.plain;
        if (members_.size() == 2) return least;
        regression_.start(members_);
        for (int rival = 2; rival < std::ssize(members_); ++rival) {
            regression_.toggle(rival);
            least = std::min(least, evidence(pair));
            if (rival == 3 && strongest == 4) {
                regression_.toggle(2);
                least = std::min(least, evidence(pair));
                regression_.toggle(2);
            }
            regression_.toggle(rival);
        }
        return std::max(least, std::min(pair.plain, least_view));
    }

    /// The evidence given the neighbours of both genes at once.
    float given_all_neighbours(const ViewedPair& pair, const Neighbourhoods& found) {
        members_ = {pair.first, pair.second};
        for (const int gene : {pair.first, pair.second}) {
            for (const int neighbour : found.of_gene[gene].neighbours) include(neighbour);
        }
        regression_.start(members_);
        for (int neighbour = 2; neighbour < std::ssize(members_); ++neighbour) regression_.toggle(neighbour);
        return evidence(pair);
    }

private:
    void include(int gene) {
        if (std::ranges::count(members_, gene) == 0) members_.push_back(gene);
    }

    [[nodiscard]] float evidence(const ViewedPair& pair) const {
        return scale_.evidence(regression_.relation(1), pair.sign());
    }

    JointRegression regression_;
    const EvidenceScale& scale_;
    std::vector<int> members_;
};

/// Leaves each score as a z-score. Pairs too weak ever to be selected are spared the second look.
void explain_away(std::vector<ViewedPair>& pairs, const GroupCorrelations& correlations, const Neighbourhoods& found,
                  const EvidenceScale& scale) {
    const auto genes = static_cast<double>(found.of_gene.size());
    const double hopeless = -normal_quantile(std::min(0.5, 4 / genes));
    const std::vector<MainPartners> partners = main_partners(pairs, found.of_gene.size());
    parallel_blocks(std::ssize(pairs), 1024, [&](Index begin, Index end) {
        SecondLook look(correlations, scale);
        for (ViewedPair& pair : std::span(pairs).subspan(begin, end - begin)) {
            if (scale.as_z_score(pair.score) > hopeless) {
                pair.plain = look.given_rivals(pair, partners[pair.first], partners[pair.second]);
                pair.score = pair.combined();
            }
            if (scale.as_z_score(pair.score) > hopeless && scale.sparsity() < 1) {
                const float strict = std::max(look.given_all_neighbours(pair, found), least_view);
                pair.score *= std::pow(strict / pair.score, strict_weight * (1 - scale.sparsity()));
            }
            pair.score = scale.as_z_score(pair.score);
        }
    });
}

}  // namespace

std::vector<CorrelatedPair> consensus_pairs(const GroupCorrelations& correlations, const Neighbourhoods& found,
                                            const EdgeSpace& space) {
    const EvidenceScale scale(correlations, found.random_pairs);
    std::vector<ViewedPair> viewed = view_pairs(found, space, scale);
    explain_away(viewed, correlations, found, scale);
    std::vector<CorrelatedPair> pairs(viewed.begin(), viewed.end());
    discount_echoes(pairs, correlations);
    subtract_remnants(pairs, correlations, found);
    favour_hubs(pairs, static_cast<int>(found.of_gene.size()));
    std::erase_if(pairs, [](const CorrelatedPair& pair) { return !(pair.score >= least_evidence); });
    return pairs;
}

}  // namespace rewired
