#include "methods/consensus/support.hpp"

#include "methods/consensus/mixture.hpp"

namespace rewired::consensus {
namespace {

/// For each change, how much commoner its kind is among the others than the prior says.
std::vector<double> kind_odds(std::span<const Change> changes, const Network& network) {
    // An edge can be absent on either side, so that kind has two of the four patterns.
    constexpr std::array<double, 3> prior{0.5, 0.25, 0.25};
    std::vector<Misfits<3>> misfits, of_likely;
    for (const Change& change : changes) {
        misfits.push_back(kind_misfits(network.contrast(change.first, change.second, change.apart)));
        if (change.unsupported() > 0) of_likely.push_back(misfits.back());
    }
    const std::array<double, 3> counts = account_counts<3>(of_likely, prior);
    const auto as_array = [](const std::array<double, 3>& values) { return Eigen::Array3d(values.data()); };
    std::vector<double> odds;
    for (std::size_t k = 0; k < changes.size(); ++k) {
        Eigen::Array3d others = as_array(counts);
        if (changes[k].unsupported() > 0) others -= as_array(account_probabilities(misfits[k], counts));
        others = others.max(as_array(prior));
        odds.push_back((as_array(account_probabilities(misfits[k], prior)) * others / as_array(prior)).sum() /
                       others.sum());
    }
    return odds;
}

}  // namespace

void add_support(std::span<Change> changes, const Labelled& labelled) {
    std::vector<double> of_gene(labelled.background.related.size());
    double of_large = 0;
    for (const Change& change : changes) {
        const double probability = probability_of(change.unsupported());
        for (const int gene : {change.first, change.second}) of_gene[gene] += probability;
        of_large += change.raw_evidence > 0 ? probability : 0;
    }
    // Permutations count none, and so give back the most.
    const auto large = static_cast<double>(std::ranges::count(changes, true, &Change::large));
    const std::vector<double> of_kind = kind_odds(changes, labelled.adjusted);
    for (std::size_t k = 0; k < changes.size(); ++k) {
        Change& change = changes[k];
        const auto odds_beside = [own = probability_of(change.unsupported())](double all) {
            return 1 + (all - own) * (all - own) / expected_changes;
        };
        double lift = odds_beside(std::max(of_gene[change.first], of_gene[change.second]));
        // The causes also take from a real change what runs through them. It gets some back where other large pairs
        // are real, unless the causes take from very many.
        if (change.raw_evidence > 0) {
            const double taken = change.raw_evidence - change.evidence - labelled.owed_to_noise(change);
            const double most = std::min(odds_beside(of_large), ordinary_pairs / std::max(large, 1.0));
            lift *= std::clamp(std::exp(taken / 2), 1.0, most);
        }
        change.lift = static_cast<float>(lift);
        change.support = static_cast<float>(
            2 * std::log(lift * of_kind[k] * labelled.space.pair_weight(change.first, change.second)));
    }
}

}  // namespace rewired::consensus
