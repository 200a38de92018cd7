#include "methods/consensus/accounts.hpp"

#include <numeric>

#include "base/parallel.hpp"
#include "methods/consensus/mixture.hpp"

namespace rewired::consensus {
namespace {

bool is_worth_weighing(const Change& change) {
    return change.large || change.unsupported() > -large_price;
}

/// A changed variance is allowed for at a price.
float priced(float variance_change) {
    return std::min(variance_change, large_price);
}

/// If the first gene regulates the second, its variance stays the same, and so does what it leaves of the second's.
float regulation_misfit(const Contrast& view) {
    return priced(view.variance_change(view.apart.first, view.rest.first)) +
           priced(view.variance_change(view.apart.residual(), view.rest.residual()));
}

float same_slope_misfit(const Contrast& view) {
    return std::pow(view.slope_change() / view.slope_error(), 2.0F);
}

/// Noise leaves the covariance alone, and may raise either variance on the side with the weaker relation. The three
/// estimates are correlated, so they are tested together.
float noise_misfit(const Contrast& view) {
    const bool apart_is_weaker = std::abs(view.apart.correlation()) < std::abs(view.rest.correlation());
    const Moments &weak = apart_is_weaker ? view.apart : view.rest, &strong = apart_is_weaker ? view.rest : view.apart;
    const Eigen::Vector3d change(std::log(weak.first / strong.first), std::log(weak.second / strong.second),
                                 weak.cross - strong.cross);
    Eigen::Matrix3d errors = Eigen::Matrix3d::Zero();
    for (const Moments& side : {weak, strong}) {
        const double shared = 2 * std::pow(side.correlation(), 2), cross = 2 * side.cross;
        const double own = side.first * side.second + side.cross * side.cross;
        errors += Eigen::Matrix3d{{2, shared, cross}, {shared, 2, cross}, {cross, cross, own}} / side.precision;
    }
    // Elimination, which leaves out a variance that is allowed to rise.
    const auto misfit_with = [&](std::array<bool, 3> is_free) {
        Eigen::Vector3d left = change;
        Eigen::Matrix3d among = errors;
        double misfit = 0;
        for (int k = 0; k < 3; ++k) {
            if (is_free[k] && change[k] > 0) {
                misfit += large_price;
                continue;
            }
            const Eigen::Vector3d factors = among.col(k) / among(k, k);
            misfit += left[k] * left[k] / among(k, k);
            left -= factors * left[k];
            among -= (factors * among.row(k)).eval();
        }
        return static_cast<float>(misfit);
    };
    return std::min({misfit_with({}), misfit_with({true}), misfit_with({false, true}), misfit_with({true, true})});
}

/// The evidence for the pair of `shared` and `far` that is left when `rival`, which changed more with `shared`, is
/// held.
float evidence_beside(Regression& regression, const Labelled& labelled, const Change& change, int shared, int rival) {
    regression.start(std::array{shared, rival});
    const Contrast stronger = regression.contrast(1, change.apart, Scale::common);
    const bool may_regulate = regulation_misfit(stronger) + small_price < regulation_misfit(stronger.swapped());
    regression.start(std::array{change.other_than(shared), shared, rival});
    const Contrast plain = regression.contrast(1, change.apart);

    // Unless the rival bears on the far gene, it can explain the pair only as a regulator of the shared one.
    regression.toggle(1);
    if (regression.worth(2) >= large_price || may_regulate) regression.toggle(2);
    regression.toggle(1);
    Contrast view = regression.contrast(1, change.apart);

    // The rival may be mostly noise, as far as its own relation allows, and then explains only a part of its echo. And
    // no model holds exactly beside a much larger change.
    const float explained =
        std::max(0.0F, change.sign * (plain.slope_change() - view.slope_change()) / view.slope_error());
    const float closest = std::max(std::abs(stronger.apart.correlation()), std::abs(stronger.rest.correlation()));
    const float unexplained = explained * std::sqrt(1 - closest * closest) / closest;
    const float leak = leaked_share * std::max(0.0F, std::abs(stronger.z()) - std::abs(plain.z()));
    for (Moments* side : {&view.apart, &view.rest}) side->precision /= 1 + unexplained * unexplained + leak * leak;
    return labelled.background.evidence(view, change.sign);
}

/// The weights of a small module around the pair, after two zeros for the pair itself, or none. Its members are related
/// to both genes, and their sum predicts most of them better than any one gene does: so no hub is among them.
std::vector<float> small_module(const Network& network, const Change& change, const std::vector<int>& candidates,
                                float price, std::vector<int>& members) {
    const Contrast pair = network.contrast(change.first, change.second, change.apart);
    const bool in_apart = std::abs(pair.apart.cross) > std::abs(pair.rest.cross);
    const auto correlation = [&](int a, int b) {
        const Contrast view = network.contrast(a, b, change.apart);
        return in_apart ? view.apart.cross : view.rest.cross;
    };
    const float least = std::sqrt(1 - std::exp(-price / (in_apart ? pair.apart : pair.rest).precision));
    members = {change.target, change.other_than(change.target)};
    std::vector<float> weights{0, 0};
    for (const int gene : candidates) {
        if (gene == members[1]) continue;
        const float with_target = correlation(gene, members[0]);
        if (std::min(std::abs(with_target), std::abs(correlation(gene, members[1]))) < least) continue;
        members.push_back(gene);
        weights.push_back(with_target);
    }
    const Index size = std::ssize(members);
    if (size - 2 < few_genes) return {};
    Eigen::MatrixXf among = Eigen::MatrixXf::Zero(size, size);
    for (Index a = 0; a < size; ++a) {
        for (Index b = 0; b < a; ++b) among(a, b) = among(b, a) = correlation(members[a], members[b]);
    }
    const auto sum = Eigen::VectorXf::Map(weights.data(), size);
    const Eigen::VectorXf with_others = among.lazyProduct(sum);
    const float variance = with_others.dot(sum) + sum.squaredNorm();
    Index followers = 0;
    for (Index k = 2; k < size; ++k) {
        const float of_others = variance - 2 * sum[k] * with_others[k] - sum[k] * sum[k];
        followers += with_others[k] * with_others[k] > of_others * among.col(k).cwiseAbs2().maxCoeff() ? 1 : 0;
    }
    return 2 * followers > size - 2 ? weights : std::vector<float>();
}

/// A changed edge pays for its free slope, and for a second one unless it is absent on one side.
float edge_misfit(const Contrast& view) {
    const float slope_price = (small_price + large_price) / 2;
    return slope_price + std::min(view.weaker_relation(), slope_price);
}

/// Noise or spread may differ in several groups at once, so the groups are also split where the relation is halfway
/// between its extremes.
std::vector<Contrast> scale_views(const Regression& regression, int apart, int groups) {
    std::vector<Contrast> views = {regression.contrast(1, apart, Scale::common)};
    if (groups == 2) return views;
    const auto moments_in = [&](int group) { return regression.moments(1, group, Scale::common); };
    std::vector<float> relations(groups);
    for (int group = 0; group < groups; ++group) relations[group] = fisher_transform(moments_in(group).correlation());
    const auto [low, high] = std::ranges::minmax(relations);
    const float middle = (low + high) / 2;
    if (low < middle)
        views.push_back(split_contrast(groups, [&](int group) { return relations[group] < middle; }, moments_in));
    return views;
}

}  // namespace

std::vector<std::vector<int>> strongest_by_gene(const Changes& changes) {
    std::vector<int> order(changes.each.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](int k) { return changes.each[k].against_chance; });
    std::vector<std::vector<int>> strongest(changes.neighbours.size());
    for (const int k : order) {
        const Change& change = changes.each[k];
        if (change.unsupported() <= -large_price) continue;
        for (const int gene : {change.first, change.second}) {
            if (std::ssize(strongest[gene]) <= few_genes) strongest[gene].push_back(k);
        }
    }
    return strongest;
}

void weigh_echoes(Changes& changes, const Labelled& labelled) {
    const std::vector<std::vector<int>> strongest = strongest_by_gene(changes);
    parallel_blocks(std::ssize(changes.each), 64, [&](Index begin, Index end) {
        Regression regression(labelled.adjusted);
        std::vector<int> members;
        for (Change& change : std::span(changes.each).subspan(begin, end - begin)) {
            if (!is_worth_weighing(change)) continue;
            for (const int shared : {change.first, change.second}) {
                for (const int k :
                     std::span(strongest[shared]).first(std::min<std::size_t>(few_genes, strongest[shared].size()))) {
                    const Change& rival = changes.each[k];
                    if (rival.against_chance <= change.against_chance) break;
                    const float left = evidence_beside(regression, labelled, change, shared, rival.other_than(shared));
                    // Chance may have made the echo the stronger of the two.
                    change.limit(std::max(left + small_price, change.against_chance - rival.against_chance),
                                 {Cause::edge, rival.first, rival.second});
                }
            }
            const std::vector<float> weights =
                small_module(labelled.adjusted, change, changes.candidates[change.target], regression.price(), members);
            if (weights.empty()) continue;
            regression.start(members, weights);
            regression.toggle(static_cast<int>(members.size()));
            change.limit(small_price + labelled.background.evidence(regression.contrast(1, change.apart), change.sign),
                         {Cause::module});
        }
    });
}

ScaleMisfits scale_misfits(const Contrast& view) {
    const float regulation = std::min(regulation_misfit(view), regulation_misfit(view.swapped()));
    const auto spread_misfit = [](const Contrast& of) {
        return same_slope_misfit(of) + priced(of.variance_change(of.apart.first, of.rest.first)) +
               of.variance_change(of.apart.residual(), of.rest.residual());
    };
    const float of_first = spread_misfit(view), of_second = spread_misfit(view.swapped());
    // In standardised data a changed edge leaves both genes' variances as they were. Noise does nearly so only where
    // the relation stays strong, so this counts only for an edge that is absent on one side.
    const float same_variances = view.variance_change(view.apart.first, view.rest.first) +
                                 view.variance_change(view.apart.second, view.rest.second);
    const float own = std::min(regulation, same_variances + view.weaker_relation());
    const Contrast from_varying = of_first <= of_second ? view : view.swapped();
    return {std::min(of_first, of_second) - own, of_first <= of_second,
            view.variance_change(from_varying.apart.first, from_varying.rest.first), noise_misfit(view) - own};
}

void weigh_spread_and_noise(Changes& changes, const Labelled& labelled) {
    struct Varying {
        int gene = 0;
        bool clearly = false;
    };
    // Of the spread, the noise and the edge itself.
    std::vector<Misfits<3>> misfits(changes.each.size(), {INFINITY, INFINITY, large_price});
    std::vector<Varying> varying(changes.each.size());
    parallel_blocks(std::ssize(changes.each), 64, [&](Index begin, Index end) {
        Regression regression(labelled.adjusted);
        for (Index k = begin; k < end; ++k) {
            const Change& change = changes.each[k];
            if (!is_worth_weighing(change)) continue;
            std::vector<int> members{change.target, change.other_than(change.target)};
            std::ranges::remove_copy(changes.neighbours[change.target], std::back_inserter(members), int{members[1]});
            regression.start(members);
            misfits[k][2] = edge_misfit(regression.contrast(1, change.apart));
            for (const bool given_neighbours : {false, true}) {
                if (given_neighbours && change.hidden) continue;
                for (int position = 2; given_neighbours && position < std::ssize(members); ++position)
                    regression.toggle(position);
                for (const Contrast& view : scale_views(regression, change.apart, labelled.adjusted.count())) {
                    const ScaleMisfits found = scale_misfits(view);
                    if (found.spread < misfits[k][0])
                        varying[k] = {members[found.of_first ? 1 : 0], found.variance_change > large_price};
                    misfits[k][0] = std::min(misfits[k][0], found.spread);
                    misfits[k][1] = std::min(misfits[k][1], found.noise);
                }
            }
        }
    });
    std::vector<Misfits<3>> of_likely;
    for (std::size_t k = 0; k < misfits.size(); ++k) {
        if (changes.each[k].unsupported() > 0) of_likely.push_back(misfits[k]);
    }
    // One of each is expected among all the changes.
    constexpr double expected = all_expected_changes;
    const std::array<double, 3> counts = account_counts<3>(of_likely, {1 / expected, 1 / expected, 1});
    for (std::size_t k = 0; k < misfits.size(); ++k) {
        const auto left = [&](float misfit, double count) {
            return misfit - misfits[k][2] + static_cast<float>(2 * std::log(counts[2] / count));
        };
        // A gene whose variance has clearly changed must change its relations, though few of them may stand out.
        const double unseen = varying[k].clearly ? std::min(expected, counts[2]) : 0;
        changes.each[k].limit(left(misfits[k][0], std::max(counts[0], unseen)), {Cause::spread, varying[k].gene});
        changes.each[k].limit(left(misfits[k][1], counts[1]), {Cause::noise});
    }
}

std::vector<float> doubts_of(const Changes& changes, const Labelled& labelled) {
    const std::vector<std::vector<int>> strongest = strongest_by_gene(changes);
    // Where many more edges changed than expected, any one is likelier to have.
    double found = 0;
    for (const Change& change : changes.each) found += probability_of(change.total());
    const double commoner = std::max(1.0, found / all_expected_changes);
    std::vector<float> doubts;
    for (int k = 0; k < std::ssize(changes.each); ++k) {
        const Change& change = changes.each[k];
        // An echo needs another change to come from.
        double source = change.against_account == change.ceiling && change.account.cause != Cause::edge ? 1 : 0;
        for (const int gene : {change.first, change.second}) {
            for (const int other : strongest[gene]) {
                if (other != k) source = std::max<double>(source, probability_of(changes.each[other].against_chance));
            }
        }
        const auto odds_against = [&](double evidence) {
            return std::exp(std::min(-(evidence + change.support) / 2, 100.0)) / commoner;
        };
        const double otherwise = source * odds_against(change.ceiling);
        // Permutations have no hubs and no noisier group, so they cannot show the chance pairs that those lift.
        const double chance = odds_against(change.against_chance);
        const double lifted = chance * (1 - std::exp(-labelled.owed_to_noise(change) / 2) / change.lift);
        doubts.push_back(static_cast<float>((otherwise + lifted) / (1 + otherwise + chance)));
    }
    return doubts;
}

}  // namespace rewired::consensus
