#include "study/prepare/silence.hpp"

#include <algorithm>
#include <cmath>

#include "numeric/distributions.hpp"
#include "numeric/median.hpp"

namespace rewired {
namespace {

/// A gene is detected this much less often where it is off; more so, if it is not detected in most samples anywhere.
constexpr double rarer_when_off = 3;
constexpr double rarer_when_sparse = 5;
constexpr double telling_p_value = 0.01;
/// So many standard deviations below a gene's mean, next to none of its own values are expected.
constexpr double beyond_the_tail = 2.5;
constexpr double least_dropout_share = 0.02;
/// The background is steadier than a gene that is on.
constexpr double spread_at_background = 0.75;
/// For counts it is stray reads: log2(1 + count) is below the first, and lower by the second than where the gene is on.
constexpr double stray_reads = 2;
constexpr double drop_to_stray_reads = 4;

struct RunningMoments {
    double count = 0;
    double mean = 0;
    double squares = 0;

    void add(double value) {
        const double step = value - mean;
        mean += step / ++count;
        squares += step * (value - mean);
    }
    [[nodiscard]] double deviation() const { return std::sqrt(squares / (count - 1)); }
};

}  // namespace

struct Silence::GroupLevel {
    double floor = 0;
    double known = 0;
    RunningMoments detected;

    [[nodiscard]] double at_floor() const { return known - detected.count; }
    [[nodiscard]] double share() const { return detected.count / known; }
    [[nodiscard]] double mean() const { return floor + share() * (detected.mean - floor); }
    [[nodiscard]] double deviation() const {
        return std::sqrt((detected.squares + at_floor() * share() * std::pow(detected.mean - floor, 2)) / (known - 1));
    }
};

Silence::Silence(const GeneReader& read, int genes, GroupRows groups, double detection_limit, bool are_counts)
    : groups_(std::move(groups)), detection_limit_(detection_limit), are_counts_(are_counts) {
    constexpr Index most_genes = 300, fewest_genes = 20;
    if (are_counts) return;
    std::vector<double> means, deviations;
    Index always_detected = 0;
    const std::vector<int> looked_at = evenly_spread(genes, most_genes);
    for (const int gene : looked_at) {
        const std::vector<GroupLevel> levels = levels_of(read(gene));
        always_detected += static_cast<int>(levels[0].floor >= detection_limit);
        for (const GroupLevel& level : levels) {
            if (!(level.deviation() > 0)) continue;
            means.push_back(level.mean());
            deviations.push_back(level.deviation());
        }
    }
    // Where nearly every gene has zeros, they come from too few reads, and one read may be far above the floor.
    if (10 * always_detected < std::ssize(looked_at)) detection_limit_ = missing;
    if (genes < fewest_genes || means.empty()) return;
    std::ranges::sort(means);
    background_ = std::min(means[means.size() / 4], means[means.size() / 2] - beyond_the_tail * median_of(deviations));
}

std::vector<Silence::GroupLevel> Silence::levels_of(const Vector& values) const {
    const double floor = values.minCoeff<Eigen::PropagateNumbers>();
    std::vector<GroupLevel> levels(groups_.size(), {.floor = floor});
    for (std::size_t group = 0; group < groups_.size(); ++group) {
        for (const int row : groups_[group]) {
            levels[group].known += static_cast<int>(!std::isnan(values[row]));
            if (values[row] > floor) levels[group].detected.add(values[row]);
        }
    }
    return levels;
}

bool Silence::is_clear_of_floor(const GroupLevel& level) const {
    return level.floor < detection_limit_ && level.share() > 0.5 &&
           level.detected.mean - detection_limit_ > beyond_the_tail * level.detected.deviation();
}

bool Silence::is_at_background(const GroupLevel& off, const GroupLevel& on) const {
    const double drop = on.mean() - off.mean();
    if (are_counts_) return off.mean() < stray_reads && drop > drop_to_stray_reads;
    return off.mean() < background_ && drop > beyond_the_tail * on.deviation() &&
           off.deviation() < spread_at_background * on.deviation();
}

bool Silence::is_at_floor(const GroupLevel& off, const GroupLevel& on, bool is_testable) const {
    if (off.share() > 0.5) return false;
    if (is_clear_of_floor(on)) return true;
    // Thinning makes counts comparable wherever enough are seen. Other values have no such cure.
    const bool is_common = on.share() > 0.5;
    if (is_testable && (are_counts_ || !is_common)) return false;
    if (on.share() <= (is_common ? rarer_when_off : rarer_when_sparse) * off.share()) return false;
    // Fewer reads alone make a gene rarer, but leave its corrected level.
    const auto amount = [](const GroupLevel& level) { return level.share() * (std::exp2(level.detected.mean) - 1); };
    return !are_counts_ || amount(on) > rarer_when_off * amount(off);
}

std::optional<Switch> Silence::find(const Vector& values, bool is_testable) const {
    const std::vector<GroupLevel> levels = levels_of(values);
    const auto [off, on] = std::ranges::minmax_element(levels, {}, &GroupLevel::mean);
    const bool at_background = is_at_background(*off, *on);
    if (!at_background && !is_at_floor(*off, *on, is_testable)) return std::nullopt;
    const double p_value = hypergeometric_upper_tail(std::llround(on->detected.count),
                                                     std::llround(on->detected.count + off->detected.count),
                                                     std::llround(on->known), std::llround(on->known + off->known));
    if (!at_background && p_value > telling_p_value) return std::nullopt;
    return Switch{static_cast<int>(off - levels.begin()), static_cast<int>(on - levels.begin()), p_value};
}

bool Silence::drops_out(const Vector& values) const {
    if (std::isnan(detection_limit_)) return false;
    const std::vector<GroupLevel> levels = levels_of(values);
    const GroupLevel emptiest = std::ranges::min(levels, {}, &GroupLevel::share);
    return emptiest.at_floor() > 1 && emptiest.share() < 1 - least_dropout_share && is_clear_of_floor(emptiest);
}

}  // namespace rewired
