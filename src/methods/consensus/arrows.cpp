#include "methods/consensus/arrows.hpp"

#include <bit>

#include "base/parallel.hpp"
#include "methods/consensus/mixture.hpp"
#include "numeric/median.hpp"

namespace rewired::consensus {
namespace {

struct VarianceChanges {
    float plain = 0;
    float alone = INFINITY;
    float given_partner = INFINITY;
};

/// A gene's other regulators may have changed too, so the last two are the least given any subset of its best
/// neighbours.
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
        if (step == 0) least.plain = least.alone;
        least.given_partner =
            std::min(least.given_partner, view.variance_change(view.apart.residual(), view.rest.residual()));
    }
    return least;
}

/// Where even the genes without a changed edge differ in variance, as between platforms, no variance can be trusted.
bool ordinary_genes_keep_variance(const Changes& changes, const Network& network) {
    std::vector<bool> has_change(changes.neighbours.size());
    for (const Change& change : changes.each) {
        if (change.total() > 0) has_change[change.first] = has_change[change.second] = true;
    }
    std::vector<double> misfits;
    for (int gene = 0; gene < std::ssize(has_change); ++gene) {
        if (has_change[gene]) continue;
        const Contrast view = contrast_of(network.count(), gene % network.count(), [&](int group) {
            return Moments{.first = std::pow(network.spread(group, gene), 2.0F),
                           .precision = network.precision(group, 0)};
        });
        misfits.push_back(view.variance_change(view.apart.first, view.rest.first));
    }
    return misfits.empty() || median_of(misfits) <= 1;
}

}  // namespace

std::vector<Arrow> arrows_of(const Changes& changes, const Labelled& labelled) {
    if (!ordinary_genes_keep_variance(changes, labelled.adjusted)) return std::vector<Arrow>(changes.each.size());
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
                          first.plain + second.plain, large_price};
        }
    });
    std::vector<Misfits<4>> of_likely;
    for (std::size_t k = 0; k < misfits.size(); ++k) {
        if (changes.each[k].total() > 0) of_likely.push_back(misfits[k]);
    }
    std::array<double, 4> counts = account_counts<4>(of_likely, {1, 1, 1, 1});
    // Which gene comes first is a matter of their names.
    counts[0] = counts[1] = (counts[0] + counts[1]) / 2;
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
