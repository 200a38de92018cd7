#include "study/prepare/layer.hpp"

#include <algorithm>
#include <cmath>

#include "study/prepare/coding.hpp"
#include "study/prepare/floor.hpp"
#include "study/prepare/overall_level.hpp"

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
};

FloorCount count_floor(const Vector& values, const std::vector<int>& rows) {
    double lowest = std::numeric_limits<double>::infinity();
    for (const int row : rows) lowest = std::min(lowest, values[row]);
    FloorCount count;
    for (const int row : rows) {
        count.known += static_cast<int>(!std::isnan(values[row]));
        count.at_floor += static_cast<int>(values[row] == lowest);
    }
    return count;
}

}  // namespace

Layer::Layer(const Measurements& measurements, const Setting& setting, MatrixPlan& plan, bool normal_scores)
    : measurements_(measurements),
      setting_(setting),
      plan_(plan),
      normal_scores_(normal_scores),
      level_test_(setting.condition, setting.design, setting.covariates),
      adjustment_(level_adjustment(setting)) {
    plan_ = {measurements.origin(), measurements.scale(), measurements.gene_count(), measurements.codes(),
             measurements.offset_for_logs() > 0};
    if (plan_.are_counts()) depth_.emplace(size_factors(measurements), setting.bands);
    if (setting.condition.is_trait()) trend_.emplace(setting.design.trend, setting.groups);
    if (measurements.is_as_given()) return;
    const auto unexplained = [&](int gene) { return levelled(in_logs(measurements.read(gene))); };
    if (normal_scores && !depth_) overall_levels_ = overall_levels(unexplained, plan_.genes, setting.groups);
    plan_.removes_overall_level = overall_levels_.size() > 0;
    const Vector limit = Vector::Constant(1, measurements.detection_limit());
    silence_.emplace(log_reader(), plan_.genes, setting.bands, (depth_ ? limit : in_logs(limit))[0],
                     depth_.has_value());
}

Vector Layer::in_logs(const Vector& given) const {
    if (depth_) return depth_->normalised(given);
    return plan_.takes_logs ? logged(given, measurements_.offset_for_logs()) : given;
}

GeneReader Layer::log_reader() const {
    return [this](int gene) { return in_logs(measurements_.read(gene)); };
}

Vector Layer::without_overall_level(Vector logs) const {
    if (plan_.removes_overall_level) remove_overall_level(logs, overall_levels_, setting_.groups);
    return logs;
}

Vector Layer::normalised(int gene) const {
    return without_overall_level(in_logs(measurements_.read(gene)));
}

Vector Layer::measured(int gene) const {
    Vector values = measurements_.read(gene);
    if (!silence_ || std::isnan(measurements_.detection_limit())) return values;
    const double floor = floor_of(values);
    const Index at_floor = (values.array() == floor).count();
    if (at_floor > 0 && 2 * at_floor < values.size() && silence_->drops_out(in_logs(values)))
        std::ranges::replace(values, floor, missing);
    return values;
}

bool Layer::hides_unequal_depth() const {
    return !depth_ && hide_unequal_depth(log_reader(), plan_.genes, setting_.groups);
}

Flaw Layer::find_flaw(const Vector& values) const {
    int constant = 0;
    bool rare = false;
    for (const std::vector<int>& rows : setting_.bands) {
        const auto [known, at_floor] = count_floor(values, rows);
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
    if (summary.flaw == Flaw::constant) return summary;
    values = in_logs(values);
    if (summary.flaw == Flaw::mostly_missing) {
        if (!measurements_.lacks_what_is_off() || values.array().isNaN().all()) return summary;
        values = values.array().isNaN().select(values.minCoeff<Eigen::PropagateNumbers>(), values);
    }
    if (silence_) summary.silence = silence_->find(values, summary.flaw == Flaw::none);
    if (summary.flaw != Flaw::none && !summary.silence) return summary;
    const double unit = shrink_to_unit(values);
    if (adjusts()) {
        Vector residuals = values;
        adjustment_.remove_from(residuals);
        if (moments_of(residuals).deviation == 0 && !summary.silence) return {.flaw = Flaw::constant};
    }
    level_test_.adjust(values);
    // The overall level stays in the test: it was fitted within the groups, and is part of the error between them.
    summary.change = level_test_.test(values);
    summary.change.difference *= unit;
    summary.log_spread = std::log(moments_of(without_overall_level(std::move(values))).deviation) + std::log(unit);
    return summary;
}

void Layer::focus_on(const std::vector<int>& genes) {
    double zeros = 0;
    const auto read_and_count = [&](int gene) {
        Vector values = measured(gene);
        zeros += static_cast<double>((values.array() == (depth_ ? 0 : floor_of(values))).count());
        return values;
    };
    missing_cells_.emplace(read_and_count, setting_.samples(), genes, setting_.bands);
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
    Vector values = adjusted ? normalised(gene) : in_logs(measurements_.read(gene));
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

Vector Layer::balanced(int gene) const {
    // Keyed by name, so that a gene's values depend neither on the seed nor on which other genes are chosen.
    Random random(0, "balancing " + measurements_.genes()[gene]);
    Vector values = measured(gene);
    if (depth_) {
        values = depth_->thinned(values, random);
    } else if (normal_scores_) {
        values = without_overall_level(in_logs(values));
    }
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
    if (trend_) trend_->flatten(balanced);
    return balanced;
}

}  // namespace rewired
