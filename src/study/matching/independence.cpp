#include "study/matching/independence.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "numeric/median.hpp"

namespace rewired {
namespace {

/// Over fewer values, samples agree or stand out by chance.
constexpr int fewest_values_compared = 20;
constexpr double clear_z = 4;
/// Copies are this much closer than chance brings two samples, which the two most opposite ones show.
constexpr double copy_distance = 0.25;
constexpr double most_copied_share = 0.2;
constexpr double most_shared_noise = 0.22;
/// Donors count if they raise the variance of a gene's mean by this share. Modules feel them far more than that.
constexpr double least_donor_effect = 0.2;
/// With fewer in a group, they may as well be kinds of cell, and could hardly be permuted.
constexpr int fewest_donors = 3;
/// An outlying sample has this multiple of the usual squared distance from its group.
constexpr double outlying_extremity = 3;

struct MeanAndError {
    double count = 0;
    double sum = 0;
    double squares = 0;

    void add(double value) {
        ++count;
        sum += value;
        squares += value * value;
    }
    [[nodiscard]] double mean() const { return count > 0 ? sum / count : 0; }
    [[nodiscard]] double deviation() const { return std::sqrt(std::max(0.0, squares / count - mean() * mean())); }
};

/// The way that samples were made shows in every group, whereas one tissue may well be a mixture.
bool holds_in_most(const std::vector<bool>& groups) {
    return 2 * std::ranges::count(groups, true) > std::ssize(groups);
}

bool share_their_noise(const Resemblance& seen, int group_count) {
    std::vector<MeanAndError> shared(group_count);
    for (Index sample = 0; sample < seen.shared_noise.size(); ++sample)
        shared[seen.groups[sample]].add(seen.shared_noise[sample]);
    std::vector<bool> found;
    found.reserve(shared.size());
    for (const MeanAndError& group : shared)
        found.push_back(group.mean() >
                        std::max(most_shared_noise, clear_z * group.deviation() / std::sqrt(group.count)));
    return holds_in_most(found);
}

/// Each later copy with the first sample of its group that it copies, as places in `seen`.
std::vector<std::pair<int, int>> near_copies(const Resemblance& seen) {
    const double least = 1 - copy_distance * (1 + seen.correlations.minCoeff());
    std::vector<std::pair<int, int>> copies;
    std::array<double, 2> pairs{}, close{};
    for (int later = 0; later < seen.rows.size(); ++later) {
        for (int first = 0; first < later; ++first) {
            const bool together = seen.groups[first] == seen.groups[later];
            ++pairs[together];
            if (seen.correlations(first, later) <= least ||
                std::min(seen.detected[first], seen.detected[later]) < fewest_values_compared)
                continue;
            ++close[together];
            if (together && (copies.empty() || copies.back().first != later)) copies.emplace_back(later, first);
        }
    }
    // They do no harm if they are about as common across the groups.
    if (close[1] / pairs[1] < 2 * close[0] / pairs[0]) copies.clear();
    return copies;
}

/// Whether each level keeps to one group, or is spread evenly over all as by design. A subtype does neither.
bool is_laid_out_like_donors(const std::vector<int>& levels, const std::vector<int>& groups, int group_count) {
    constexpr double most_uneven = 3, least_share = 0.9;
    Eigen::ArrayXXd counts = Eigen::ArrayXXd::Zero(std::ranges::max(levels) + 1, group_count);
    for (std::size_t sample = 0; sample < levels.size(); ++sample) ++counts(levels[sample], groups[sample]);
    if (((counts > 1).colwise().count() < fewest_donors).any()) return false;
    const Eigen::ArrayXXd shares = counts.rowwise() / counts.colwise().sum();
    const auto fits =
        (counts > 0).rowwise().count() == 1 || shares.rowwise().maxCoeff() < most_uneven * shares.rowwise().minCoeff();
    return fits.select(counts.rowwise().sum(), 0).sum() > least_share * counts.sum();
}

bool resemble_like_donors(const Resemblance& seen, const Texts& cells, const Condition& condition) {
    Texts seen_cells;
    for (const int row : seen.rows) seen_cells.push_back(cells[row]);
    const std::vector<int> levels = number_levels(seen_cells);
    if (!is_laid_out_like_donors(levels, seen.groups, condition.count())) return false;
    std::vector<MeanAndError> all(condition.count()), within = all;
    MeanAndError across;
    for (int b = 0; b < levels.size(); ++b) {
        for (int a = 0; a < b; ++a) {
            const bool together = seen.groups[a] == seen.groups[b];
            if (together) all[seen.groups[a]].add(seen.correlations(a, b));
            if (levels[a] == levels[b]) (together ? within[seen.groups[a]] : across).add(seen.correlations(a, b));
        }
    }
    const std::vector<int> parts = crossed(number_levels(cells), condition.groups), sizes = level_sizes(parts);
    std::vector<MeanAndError> fellows(condition.count());
    for (std::size_t sample = 0; sample < parts.size(); ++sample)
        fellows[condition.groups[sample]].add(sizes[parts[sample]] - 1);
    std::vector<bool> found;
    for (int group = 0; group < condition.count(); ++group) {
        // What a level shares across the groups, as a kind of cell does, is in every permutation too.
        const double own = within[group].mean() - all[group].mean() - std::max(0.0, across.mean());
        found.push_back(
            own > std::max(across.mean(), clear_z * all[group].deviation() / std::sqrt(within[group].count)) &&
            fellows[group].mean() * own > least_donor_effect);
    }
    return holds_in_most(found);
}

}  // namespace

void check_for_hidden_donors(const Resemblance& seen, const Comparison& comparison, const std::string& origin) {
    if (seen.genes < 2) return;
    std::vector<std::string> found;
    for (const auto& [name, cells, has_na] : comparison.sample_table.columns) {
        if (name == comparison.condition.column || comparison.design_columns.find(name) != nullptr) continue;
        if (resemble_like_donors(seen, std::get<Texts>(cells), comparison.condition)) found.push_back("'" + name + "'");
    }
    if (found.empty()) return;
    refuse(
        "samples that share a value in column {} of {} resemble each other as those of one donor do. Counting them as "
        "independent makes false edges. Add --unit {} if they are donors or libraries, --covariates {} if they are "
        "batches or kinds of cell, or --unit none if they really are independent",
        fmt::join(found, " or "), origin, found[0], found[0]);
}

std::vector<std::pair<int, int>> check_for_copies(const Resemblance& seen, const Comparison& comparison,
                                                  const std::string& origin) {
    if (seen.genes < fewest_values_compared) return {};
    const auto named = [&](int a, int b) {
        return fmt::format("{} and {}", comparison.samples[seen.rows[b]], comparison.samples[seen.rows[a]]);
    };
    std::vector<std::pair<int, int>> copies = near_copies(seen);
    std::set<int> involved;
    for (const auto& [later, first] : copies) involved.insert({later, first});
    const bool are_many = involved.size() >= most_copied_share * seen.rows.size();
    if (are_many || share_their_noise(seen, comparison.condition.count())) {
        int closest = 0;
        seen.shared_noise.maxCoeff(&closest);
        refuse(
            "the samples of {} are not independent: {}, such as {}. That makes false edges. If they are lanes or "
            "replicates, merge them, or name their source in a column and give it to --unit. If they were smoothed or "
            "imputed, give the values from before that. --unit none counts them as independent anyway",
            origin, are_many ? "many are near copies of another" : "even their noise is shared with a neighbour",
            are_many ? named(copies[0].first, copies[0].second) : named(seen.nearest[closest], closest));
    }
    for (auto& [later, first] : copies) std::tie(later, first) = std::pair(seen.rows[later], seen.rows[first]);
    return copies;
}

std::vector<std::string> outlying_samples(const Resemblance& seen, const Comparison& comparison) {
    constexpr double deviations_per_median_distance = 1.4826;
    if (seen.genes < fewest_values_compared) return {};
    const Eigen::ArrayXd logs = seen.extremity.array().max(std::numeric_limits<double>::min()).log();
    const Eigen::ArrayXd excess = logs - median_of({logs.begin(), logs.end()}), distances = excess.abs();
    const double least = std::max(std::log(outlying_extremity), clear_z * deviations_per_median_distance *
                                                                    median_of({distances.begin(), distances.end()}));
    std::vector<int> places;
    for (int place = 0; place < excess.size(); ++place) {
        if (excess[place] > least) places.push_back(place);
    }
    std::ranges::stable_sort(places, std::greater{}, [&](int place) { return excess[place]; });
    std::vector<std::string> names;
    names.reserve(places.size());
    for (const int place : places) names.push_back(comparison.samples[seen.rows[place]]);
    return names;
}

}  // namespace rewired
