#include "methods/consensus/explanations.hpp"

#include <map>

#include "methods/consensus/accounts.hpp"
#include "methods/modules/factors.hpp"
#include "methods/modules/modules.hpp"

namespace rewired::consensus {
namespace {

std::map<std::pair<int, int>, int> places_of(const Changes& changes) {
    std::map<std::pair<int, int>, int> places;
    for (int k = 0; k < std::ssize(changes.each); ++k) places[{changes.each[k].first, changes.each[k].second}] = k;
    return places;
}

bool is_removed(const Change& change, float evidence) {
    return evidence < std::min(0.0F, change.raw_evidence - large_price);
}

/// Finds the module that a change runs through.
class ModuleNames {
public:
    ModuleNames(const Network& raw, const Modules* modules) : raw_(raw) {
        if (modules == nullptr || modules->each.empty()) return;
        for (const Group& group : raw.groups.each) {
            Samples scores = module_scores(group.values, *modules);
            for (auto score : scores.colwise()) score.stableNormalize();
            correlations_.emplace_back(cross_products(group.values, scores) /
                                       std::sqrt(static_cast<float>(scores.rows())));
        }
    }

    /// The module that gives the largest share of the change, if that is more than `least`.
    [[nodiscard]] Account best(const Change& change, float least) const {
        if (correlations_.empty()) return {};
        const Contrast whole = raw_.contrast(change.first, change.second, change.apart);
        Account account;
        for (int module = 0; module < correlations_.front().cols(); ++module) {
            const Contrast part = contrast_of(raw_.count(), change.apart, [&](int group) {
                const Samples& with_scores = correlations_[group];
                return Moments{1, 1, with_scores(change.first, module) * with_scores(change.second, module),
                               raw_.precision(group, 0)};
            });
            const float share = (part.apart.cross - part.rest.cross) / (whole.apart.cross - whole.rest.cross);
            if (share > least) std::tie(account, least) = std::pair(Account{Cause::module, module}, share);
        }
        return account;
    }

private:
    const Network& raw_;
    std::vector<Samples> correlations_;
};

/// Noise also weakens a module's hold on its genes. So it is named first where it fits most of the removed changes.
std::vector<bool> fit_general_noise(const Changes& changes, const Network& raw) {
    std::vector<bool> fits(changes.each.size());
    Regression regression(raw);
    Index removed = 0;
    for (std::size_t k = 0; k < fits.size(); ++k) {
        const Change& change = changes.each[k];
        if (!change.large || !is_removed(change, change.total())) continue;
        ++removed;
        regression.start(std::array{change.first, change.second});
        const ScaleMisfits misfits = scale_misfits(regression.contrast(1, change.apart, Scale::common));
        fits[k] = misfits.noise < std::min(large_price, misfits.spread + small_price);
    }
    return 2 * std::ranges::count(fits, true) > removed ? fits : std::vector<bool>(fits.size());
}

}  // namespace

void add_large_changes(Changes& changes, const Labelled& labelled) {
    const Background& background = labelled.background;
    const auto places = places_of(changes);
    for (const ScreenedPair& pair :
         screen_pairs(labelled.raw, labelled.space, background.evidence, {background.least_z, 0, ordinary_pairs})) {
        const auto place = places.find({pair.first, pair.second});
        if (place == places.end()) {
            Change& added = changes.each.emplace_back(Change{pair});
            added.evidence =
                background.evidence(labelled.adjusted.contrast(pair.first, pair.second, pair.apart), pair.sign);
            added.against_chance = std::min(added.evidence, Evidence::least() - 1);
            added.target = pair.second;
        }
        Change& change = place == places.end() ? changes.each.back() : changes.each[place->second];
        change.large = true;
        change.raw_evidence = pair.evidence;
    }
}

std::vector<Account> explain_changes(const Changes& changes, const Labelled& labelled, const Modules* modules) {
    const auto places = places_of(changes);
    const std::vector<bool> is_noise = fit_general_noise(changes, labelled.raw);
    const ModuleNames names(labelled.raw, modules);
    const auto account_of = [&](int place) {
        // An echo of what is no finding either has the same cause as that.
        while (true) {
            const Change& change = changes.each[place];
            if (is_noise[place]) return Account{Cause::noise};
            if (is_removed(change, change.evidence + labelled.owed_to_noise(change))) return names.best(change, 0);
            if (is_removed(change, change.evidence)) return Account{Cause::noise};
            if (change.against_account >= 0) return Account{};
            if (change.account.cause == Cause::module) return names.best(change, 0.5F);
            if (change.account.cause != Cause::edge) return change.account;
            place = places.at({change.account.first, change.account.second});
            if (changes.each[place].total() >= 0) return change.account;
        }
    };
    std::vector<Account> accounts(changes.each.size());
    for (int k = 0; k < std::ssize(accounts); ++k) {
        const Change& change = changes.each[k];
        if (change.large && is_removed(change, change.total())) {
            accounts[k] = account_of(k);
        }
    }
    return accounts;
}

}  // namespace rewired::consensus
