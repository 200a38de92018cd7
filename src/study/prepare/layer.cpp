#include "study/prepare/layer.hpp"

#include <algorithm>
#include <cmath>

#include "study/design/trait_trend.hpp"

namespace rewired {
namespace {

constexpr int fewest_known_values = 6;
/// Two genes that are each above their floor in 2 sqrt(n) samples are expected to share four. Small groups need only
/// this share.
constexpr double enough_above_floor = 0.25;
/// A gene has a floor if more than this share of a group is at its lowest value.
constexpr double least_share_at_floor = 0.2;
/// A batch or donor with fewer samples in a group takes the group's spread.
constexpr int samples_for_own_spread = 10;

/// Divides exactly by a power of two, so that no square overflows or vanishes, and returns that power.
double shrink_to_unit(Vector& values) {
    double largest = 0;
    for (const double value : values) largest = std::max(largest, std::abs(value));
    const double unit = largest > 0 ? std::ldexp(1.0, std::ilogb(largest)) : 1;
    values /= unit;
    return unit;
}

struct Moments {
    double mean = 0;
    double deviation = 0;
};

Moments moments_of(const Vector& values) {
    const Vector known = std::isnan(values.sum()) ? gather(values, observed_rows(values)) : values;
    const double mean = known.mean();
    return {mean, std::sqrt((known.array() - mean).square().mean())};
}

struct FloorCount {
    int known = 0;
    int at_floor = 0;
    double floor = 0;
};

FloorCount count_floor(const Vector& values, const std::vector<int>& rows) {
    double lowest = std::numeric_limits<double>::infinity();
    for (const int row : rows) lowest = std::min(lowest, values[row]);
    FloorCount count{.floor = lowest};
    for (const int row : rows) {
        count.known += static_cast<int>(!std::isnan(values[row]));
        count.at_floor += static_cast<int>(values[row] == lowest);
    }
    return count;
}

Eigen::VectorXf floor_shares_of(const Vector& values, const GroupRows& groups) {
    std::vector<FloorCount> counts;
    for (const std::vector<int>& rows : groups) counts.push_back(count_floor(values, rows));
    const double lowest = std::ranges::min(counts, {}, &FloorCount::floor).floor;
    Eigen::VectorXf shares(std::ssize(groups));
    std::ranges::transform(counts, shares.begin(), [&](const FloorCount& count) {
        return count.floor == lowest ? static_cast<float>(count.at_floor) / static_cast<float>(count.known) : 0;
    });
    return shares;
}

Adjustment level_adjustment(const Setting& setting) {
    const std::vector<int>&groups = setting.condition.groups, &clusters = setting.design.clusters;
    return {clusters.empty() ? groups : crossed(clusters, groups),
            side_by_side(setting.covariates, terms_by_side(setting.design.trend, setting.condition))};
}

}  // namespace

Layer::Layer(const Measurements& measurements, const Setting& setting, MatrixPlan& plan, bool normal_scores)
    : measurements_(measurements),
      setting_(setting),
      plan_(plan),
      normal_scores_(normal_scores),
      level_test_(setting.condition, setting.design, setting.covariates),
      adjustment_(level_adjustment(setting)) {
    plan_ = {measurements.origin(), measurements.scale(), measurements.gene_count()};
    if (plan_.are_counts()) depth_.emplace(size_factors(measurements), setting.bands);
    if (setting.condition.is_trait())
        trend_.emplace(setting.condition.groups, terms_by_side(setting.design.trend, setting.condition));
}

Flaw Layer::find_flaw(const Vector& values) const {
    int constant = 0;
    bool rare = false;
    for (const std::vector<int>& rows : setting_.bands) {
        const auto [known, at_floor, floor] = count_floor(values, rows);
        if (known < fewest_known_values || known < std::ssize(rows) - known) return Flaw::mostly_missing;
        constant += static_cast<int>(at_floor == known);
        rare = rare || known - at_floor < std::min(2 * std::sqrt(known), enough_above_floor * known);
    }
    if (constant > 0) return constant == setting_.bands.size() ? Flaw::constant : Flaw::constant_in_one_group;
    return rare ? Flaw::rare : Flaw::none;
}

GeneSummary Layer::summarise(int gene) const {
    Vector values = measurements_.read(gene);
    GeneSummary summary{.flaw = find_flaw(values)};
    if (summary.flaw != Flaw::none) return summary;
    summary.floor_shares = floor_shares_of(values, setting_.groups);
    if (depth_) values = depth_->normalised(values);
    const double unit = shrink_to_unit(values);
    if (adjusts()) {
        Vector residuals = values;
        adjustment_.remove_from(residuals);
        if (moments_of(residuals).deviation == 0) return {.flaw = Flaw::constant};
    }
    level_test_.adjust(values);
    summary.change = level_test_.test(values);
    summary.change.difference *= unit;
    summary.log_spread = std::log(moments_of(values).deviation) + std::log(unit);
    return summary;
}

void Layer::focus_on(const std::vector<int>& genes) {
    missing_cells_.emplace(measurements_, genes, setting_.bands);
    double zeros = 0;
    for (const int gene : genes) zeros += static_cast<double>((measurements_.read(gene).array() == 0).count());
    plan_.zero_share = zeros / static_cast<double>(std::ssize(genes) * setting_.samples());
    plan_.missing_cells = missing_cells_->count();
    plan_.missing_are_low = missing_cells_->are_low_values();
}

Vector Layer::depth_covariate() const {
    return depth_ ? depth_->covariate() : detection_rates(measurements_);
}

Table Layer::technical() const {
    const auto as_numbers = [](const Vector& values) { return Numbers(values.begin(), values.end()); };
    Table measures;
    if (depth_) measures.set({"depth", as_numbers(depth_->size_factors())});
    if (plan_.zero_share > 0 || plan_.missing_cells > 0)
        measures.set({"genes detected", as_numbers(detection_rates(measurements_))});
    return measures;
}

Eigen::VectorXf Layer::shown(int gene, bool adjusted) const {
    // Single precision must hold the values, their differences and the sums of their squares.
    constexpr double widest_scale = 1e12, least_variation = 1e-3;
    Vector values = measurements_.read(gene);
    if (depth_) values = depth_->normalised(values);
    const double unit = shrink_to_unit(values);
    if (adjusted) level_test_.adjust(values);
    const auto [mean, deviation] = moments_of(values);
    if (unit < widest_scale && unit * deviation > 1 / widest_scale && deviation > least_variation * std::abs(mean))
        return (values * unit).cast<float>();
    return ((values.array() - mean) / deviation).cast<float>();
}

bool Layer::has_floor(const Vector& values) const {
    return normal_scores_ && std::ranges::any_of(setting_.bands, [&](const std::vector<int>& rows) {
               const FloorCount count = count_floor(values, rows);
               return count.at_floor > 1 && count.at_floor > least_share_at_floor * count.known;
           });
}

void Layer::equalise_spreads(Vector& residuals) const {
    struct Squares {
        double sum = 0;
        int count = 0;
    };
    const std::vector<int>& group_of = setting_.condition.groups;
    std::vector<Squares> parts(std::ranges::max(setting_.parts) + 1), groups(group_count());
    for (const int row : observed_rows(residuals)) {
        for (Squares* squares : {&parts[setting_.parts[row]], &groups[group_of[row]]}) {
            squares->sum += residuals[row] * residuals[row];
            ++squares->count;
        }
    }
    for (Index row = 0; row < residuals.size(); ++row) {
        const Squares& part = parts[setting_.parts[row]];
        const Squares& squares = part.count >= samples_for_own_spread ? part : groups[group_of[row]];
        if (squares.sum > 0) residuals[row] /= std::sqrt(squares.sum / squares.count);
    }
}

void Layer::flatten_spread(Vector& residuals) const {
    // The offset keeps residuals near zero from ruling the logarithms. It also damps each fit, hence the rounds.
    constexpr double offset = 0.5;
    constexpr int rounds = 4;
    for (int round = 0; round < rounds; ++round) {
        const double deviation = moments_of(residuals).deviation;
        if (deviation == 0) return;
        const Vector logs = (residuals.array().abs() / deviation + offset).log();
        Vector unexplained = logs;
        trend_->remove_from(unexplained);
        residuals.array() *= (unexplained - logs).array().exp();
    }
}

Vector Layer::balanced(int gene) const {
    // Keyed by name, so that a gene's values depend neither on the seed nor on which other genes are chosen.
    Random random(0, "balancing " + measurements_.genes()[gene]);
    Vector values = measurements_.read(gene);
    if (depth_) values = depth_->thinned(values, random);
    missing_cells_->balance(values, plan_.missing_are_low, random);
    shrink_to_unit(values);
    return values;
}

Vector Layer::levelled(Vector balanced) const {
    if (adjusts() && !has_floor(balanced)) adjustment_.remove_from(balanced);
    return balanced;
}

Vector Layer::comparable(Vector balanced) const {
    if (!adjusts() || has_floor(balanced)) return balanced;
    adjustment_.remove_from(balanced);
    equalise_spreads(balanced);
    if (trend_) flatten_spread(balanced);
    return balanced;
}

}  // namespace rewired
