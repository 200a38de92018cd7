#include "study/prepare/overall_level.hpp"

#include <algorithm>
#include <cmath>

#include "numeric/median.hpp"
#include "study/design/adjustment.hpp"
#include "study/prepare/depth.hpp"
#include "study/prepare/floor.hpp"

namespace rewired {
namespace {

constexpr Index most_level_genes = 1000;
/// Modules join some pairs of genes, and in either direction. It takes a common cause to join this share positively.
constexpr double most_positive_pairs = 2.0 / 3;

bool is_often_at_floor(const Vector& values) {
    constexpr double most_at_floor = 0.1;
    return (values.array() == floor_of(values)).count() > most_at_floor * values.size();
}

Vector centred_by_group(Vector values, const GroupRows& groups) {
    for (const std::vector<int>& rows : groups) {
        const std::vector<double> known = known_values(values, rows);
        if (!known.empty()) values(rows).array() -= Vector::Map(known.data(), std::ssize(known)).mean();
    }
    return values;
}

bool go_together(const std::vector<Vector>& genes, const std::vector<int>& rows) {
    constexpr std::size_t partners = 8;
    double positive = 0;
    for (std::size_t gene = 0; gene < genes.size(); ++gene) {
        for (std::size_t k = 1; k <= partners; ++k) {
            // Far apart, since genes with neighbouring names are often of one family.
            const Vector& partner = genes[(gene + k * genes.size() / (2 * partners + 1)) % genes.size()];
            double sum = 0;
            for (const int row : rows) {
                const double product = genes[gene][row] * partner[row];
                if (!std::isnan(product)) sum += product;
            }
            positive += static_cast<int>(sum > 0);
        }
    }
    return positive > most_positive_pairs * static_cast<double>(partners * genes.size());
}

/// Kolmogorov and Smirnov's distance between sorted values must be large, and significant at 0.001.
bool are_distributed_unlike(const std::vector<double>& a, const std::vector<double>& b) {
    constexpr double least_distance = 0.15, critical_value = 1.95;
    double distance = 0;
    for (std::size_t k = 0; k < a.size(); ++k) {
        const auto below = std::ranges::lower_bound(b, a[k]) - b.begin();
        distance = std::max(distance, std::abs(1.0 * k / a.size() - 1.0 * below / b.size()));
    }
    return distance > std::max(least_distance, critical_value * std::sqrt(1.0 / a.size() + 1.0 / b.size()));
}

}  // namespace

Vector overall_levels(const GeneReader& read, int genes, const GroupRows& groups) {
    if (genes < genes_that_tell_depth) return {};
    std::vector<Vector> distances;
    for (const int gene : evenly_spread(genes, most_level_genes)) {
        const Vector values = read(gene);
        if (!is_often_at_floor(values)) distances.push_back(centred_by_group(values, groups));
    }
    const auto is_moved = [&](const std::vector<int>& rows) { return go_together(distances, rows); };
    if (2 * distances.size() < genes_that_tell_depth || std::ranges::none_of(groups, is_moved)) return {};
    Vector levels(distances[0].size());
    for (Index sample = 0; sample < levels.size(); ++sample) {
        std::vector<double> known;
        for (const Vector& gene : distances) {
            if (!std::isnan(gene[sample])) known.push_back(gene[sample]);
        }
        levels[sample] = known.empty() ? 0 : median_of(std::move(known));
    }
    return centred_by_group(levels, groups);
}

void remove_overall_level(Vector& values, const Vector& levels, const GroupRows& groups) {
    const double floor = floor_of(values);
    const Vector measured = (values.array() > floor).select(values, missing);
    const Eigen::ArrayXd y = centred_by_group(measured, groups), x = centred_by_group(levels + 0 * measured, groups);
    const double squares = y.isNaN().select(0, x * x).sum();
    if (!(squares > 0)) return;
    const double slope = y.isNaN().select(0, x * y).sum() / squares;
    values = y.isNaN().select(values, (values - slope * levels).cwiseMax(floor));
}

bool hide_unequal_depth(const GeneReader& read, int genes, const GroupRows& groups) {
    constexpr Index most_genes = 300, most_cells = 1000;
    // Skewness is known too poorly from fewer.
    constexpr std::size_t fewest_cells = 100;
    constexpr double clearly_skewed = 0.5, least_skewed_share = 0.75;
    if (genes < genes_that_tell_depth || std::ranges::min(groups, {}, &std::vector<int>::size).size() < fewest_cells)
        return false;
    const std::vector<int> looked_at = evenly_spread(genes, most_genes);
    std::vector<Vector> residuals;
    std::size_t others = 0;
    for (const int gene : looked_at) {
        Vector values = read(gene);
        const auto is_skewed = [&](const std::vector<int>& rows) { return skewness_of(values, rows) > clearly_skewed; };
        if (values.minCoeff() < 0 && !values.hasNaN() && !is_often_at_floor(values) &&
            std::ranges::any_of(groups, is_skewed)) {
            residuals.push_back(std::move(values));
        } else if (++others > (1 - least_skewed_share) * looked_at.size()) {
            return false;
        }
    }
    // A cell's low residuals are its zeros, and are the lower the more reads it has.
    std::vector<std::vector<double>> depths;
    for (const std::vector<int>& rows : groups) {
        std::vector<double>& of_group = depths.emplace_back();
        for (const int k : evenly_spread(std::ssize(rows), most_cells)) {
            std::vector<double> cell;
            cell.reserve(residuals.size());
            for (const Vector& gene : residuals) cell.push_back(gene[rows[k]]);
            std::ranges::nth_element(cell, cell.begin() + std::ssize(cell) / 4);
            of_group.push_back(cell[cell.size() / 4]);
        }
        std::ranges::sort(of_group);
    }
    return std::ranges::any_of(depths, [&](const auto& group) { return are_distributed_unlike(group, depths[0]); });
}

}  // namespace rewired
