#include "methods/consensus/arrows.hpp"

#include <bit>

#include "base/parallel.hpp"
#include "methods/consensus/accounts.hpp"
#include "methods/consensus/mixture.hpp"

namespace rewired::consensus {
namespace {

struct VarianceChanges {
    float alone = INFINITY;
    float given_partner = INFINITY;
};

/// A gene's other regulators may have changed too, so each is the least given any subset of its best neighbours.
VarianceChanges variance_changes(Regression& regression, const Changes& changes, const Change& change, int gene) {
    std::vector<int> members{gene, change.other_than(gene)};
    std::ranges::remove_copy(changes.neighbours[gene], std::back_inserter(members), int{members[1]});
    members.resize(std::min<std::size_t>(members.size(), 2 + few_genes));
    regression.start(members);
    VarianceChanges least;
    // A Gray code visits every subset with one step each.
    for (unsigned step = 0; step < 1U << (members.size() - 2); ++step) {
        if (step > 0) regression.toggle(2 + std::countr_zero(step));
        const Contrast view = regression.contrast(1, change.apart, Scale::common);
        least.alone = std::min(least.alone, view.variance_change(view.apart.second, view.rest.second));
        least.given_partner =
            std::min(least.given_partner, view.variance_change(view.apart.residual(), view.rest.residual()));
    }
    return least;
}

}  // namespace

std::vector<Arrow> arrows_of(const Changes& changes, const Labelled& labelled) {
    // Forwards, backwards, neither gene's variance changed, and no variance can be trusted.
    std::vector<Misfits<4>> misfits(changes.each.size(), {INFINITY, INFINITY, INFINITY, large_price});
    parallel_blocks(std::ssize(misfits), 64, [&](Index begin, Index end) {
        Regression regression(labelled.adjusted);
        for (Index k = begin; k < end; ++k) {
            const Change& change = changes.each[k];
            if (change.total() <= -large_price) continue;
            const VarianceChanges first = variance_changes(regression, changes, change, change.first);
            const VarianceChanges second = variance_changes(regression, changes, change, change.second);
            misfits[k] = {first.alone + second.given_partner, second.alone + first.given_partner,
                          first.alone + second.alone, large_price};
        }
    });
    std::vector<Misfits<4>> of_likely;
    for (std::size_t k = 0; k < misfits.size(); ++k) {
        if (changes.each[k].total() > 0) of_likely.push_back(misfits[k]);
    }
    std::array<double, 4> counts = account_counts<4>(of_likely);
    // Which gene comes first is a matter of their names.
    counts[0] = counts[1] = (counts[0] + counts[1]) / 2;
    counts[3] += merely_rescaled_genes(labelled);
    std::vector<Arrow> arrows;
    for (const Misfits<4>& pair : misfits) {
        const std::array<double, 4> probabilities = account_probabilities(pair, counts);
        arrows.push_back(probabilities[0] > arrow_probability   ? Arrow::forwards
                         : probabilities[1] > arrow_probability ? Arrow::backwards
                                                                : Arrow::unknown);
    }
    return arrows;
}

}  // namespace rewired::consensus
