#include "study/prepare/layer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"

namespace rewired {
namespace {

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

Layer::Layer(const Measurements& measurements, const StudyPlan& plan, bool normal_scores)
    : measurements_(measurements),
      plan_(plan),
      normal_scores_(normal_scores),
      level_test_(plan),
      adjustment_(plan.design.clusters.empty() ? std::vector<int>(plan.is_case.begin(), plan.is_case.end())
                                               : plan.design.clusters,
                  plan.covariates) {
    if (measurements.are_counts()) depth_.emplace(size_factors(measurements), plan.groups);
}

Flaw Layer::find_flaw(const Vector& values) const {
    int constant = 0;
    bool rare = false;
    for (const std::vector<int>& rows : plan_.groups) {
        const auto [known, at_floor] = count_floor(values, rows);
        if (known < 6 || known < std::ssize(rows) - known) return Flaw::mostly_missing;
        constant += static_cast<int>(at_floor == known);
        // Two genes that are each above their floor in 2 sqrt(n) samples are expected to share four.
        rare = rare || known - at_floor < std::min(2 * std::sqrt(known), known / 4.0);
    }
    if (constant > 0) return constant == 2 ? Flaw::constant : Flaw::constant_in_one_group;
    return rare ? Flaw::rare : Flaw::none;
}

GeneSummary Layer::summarise(int gene) const {
    Vector values = measurements_.read(gene);
    GeneSummary summary{.flaw = find_flaw(values)};
    if (summary.flaw != Flaw::none) return summary;
    if (depth_) values = depth_->normalised(values);
    const double unit = shrink_to_unit(values);
    if (adjustment_.freedom() < values.size() - 2) {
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

void Layer::show(int gene, float* out) const {
    Vector values = measurements_.read(gene);
    if (depth_) values = depth_->normalised(values);
    const double unit = shrink_to_unit(values);
    level_test_.adjust(values);
    const auto [mean, deviation] = moments_of(values);
    // Single precision must hold the sums of their squares too.
    const bool fits = unit < 1e12 && unit * deviation > 1e-12 && deviation > 1e-3 * std::abs(mean);
    for (const double value : values) *out++ = static_cast<float>(fits ? value * unit : (value - mean) / deviation);
}

void Layer::focus_on(const std::vector<int>& genes, std::vector<std::string>& notes) {
    missing_cells_.emplace(measurements_, genes, plan_.groups);
    double zeros = 0;
    for (const int gene : genes) zeros += static_cast<double>((measurements_.read(gene).array() == 0).count());
    zero_share_ = zeros / static_cast<double>(genes.size() * plan_.is_case.size());
    if (missing_cells_->count() == 0) return;
    notes.push_back(fmt::format(
        "{}: {} in use. Each counts as the middle of its group, and as large a share of the gene is hidden in the "
        "other "
        "group{}.",
        measurements_.origin(), count_of(missing_cells_->count(), "missing cell"),
        missing_cells_->are_low_values() ? ": its lowest values, since cells seem to go missing by being low" : ""));
}

std::optional<Vector> Layer::depth_covariate() const {
    // Among few genes, the share detected is more the genes themselves than depth.
    if (!normal_scores_ || measurements_.gene_count() < 100 || !(zero_share_ > 0.1)) return std::nullopt;
    return depth_ ? depth_->covariate() : detection_rates(measurements_);
}

bool Layer::has_floor(const Vector& values) const {
    return normal_scores_ && std::ranges::any_of(plan_.groups, [&](const std::vector<int>& rows) {
               const auto [known, at_floor] = count_floor(values, rows);
               return at_floor > 1 && 5 * at_floor > known;
           });
}

void Layer::equalise_spreads(Vector& residuals) const {
    struct Squares {
        double sum = 0;
        int count = 0;
    };
    std::vector<Squares> parts(std::ranges::max(plan_.parts) + 1);
    std::array<Squares, 2> groups{};
    for (const int row : observed_rows(residuals)) {
        for (Squares* squares : {&parts[plan_.parts[row]], &groups[plan_.is_case[row]]}) {
            squares->sum += residuals[row] * residuals[row];
            ++squares->count;
        }
    }
    for (Index row = 0; row < residuals.size(); ++row) {
        const Squares& part = parts[plan_.parts[row]];
        const Squares& squares = part.count >= 10 ? part : groups[plan_.is_case[row]];
        if (squares.sum > 0) residuals[row] /= std::sqrt(squares.sum / squares.count);
    }
}

Vector Layer::comparable(int gene) const {
    // Keyed by name, so that a gene's values depend neither on the seed nor on which other genes are chosen.
    Random random(0, "balancing " + measurements_.genes()[gene]);
    Vector values = measurements_.read(gene);
    if (depth_) values = depth_->thinned(values, random);
    missing_cells_->balance(values, random);
    shrink_to_unit(values);
    if (adjustment_.freedom() < values.size() - 2 && !has_floor(values)) {
        adjustment_.remove_from(values);
        equalise_spreads(values);
    }
    return values;
}

}  // namespace rewired
