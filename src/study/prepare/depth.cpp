#include "study/prepare/depth.hpp"

#include <algorithm>
#include <cmath>

#include "base/progress.hpp"
#include "numeric/median.hpp"
#include "study/design/adjustment.hpp"
#include "study/prepare/floor.hpp"

namespace rewired {
namespace {

/// The median of ratios needs this many genes that every sample has, and this share of those expressed.
constexpr std::size_t least_complete_genes = 20;
constexpr double least_complete_share = 0.2;
/// Above this many expected events, a binomial draw is close enough to a normal one.
constexpr double events_for_normal_draw = 16;
/// Keeps the depth of an empty sample positive.
constexpr double least_total = 1e-6;

/// DESeq's median of ratios, over genes that every sample has.
Vector median_ratios(const Measurements& counts, const std::vector<int>& genes, Index samples) {
    Samples ratios(std::ssize(genes), samples);
    for (Index k = 0; k < ratios.rows(); ++k) {
        check_cancelled();
        const Vector logs = counts.read(genes[k]).array().log();
        ratios.row(k) = (logs.array() - logs.mean()).cast<float>();
    }
    Vector medians(samples);
    for (Index sample = 0; sample < samples; ++sample) {
        medians[sample] = std::exp(median_of({ratios.col(sample).begin(), ratios.col(sample).end()}));
    }
    return medians;
}

/// A binomial draw. A fraction of a read is kept or dropped whole.
double keep_reads(double reads, double chance, Random& random) {
    const double whole = std::floor(reads), rarer = std::min(chance, 1 - chance);
    const double fraction = reads > whole && random.uniform() < chance ? reads - whole : 0;
    if (whole * rarer > events_for_normal_draw) {
        const double drawn = whole * chance + std::sqrt(whole * chance * (1 - chance)) * random.normal();
        return fraction + std::clamp(std::round(drawn), 0.0, whole);
    }
    const double log_miss = std::log1p(-rarer);
    const auto gap = [&] { return std::floor(std::log(random.uniform()) / log_miss) + 1; };
    double events = 0, read = gap();
    while (read <= whole) {
        ++events;
        read += gap();
    }
    return fraction + (chance == rarer ? events : whole - events);
}

/// A gene in one group.
struct Coverage {
    /// Reads at a size factor of 1.
    double level = 0;
    /// Its variance beyond counting noise, over its squared mean, less and plus a standard error.
    double least_dispersion = 0;
    double most_dispersion = 0;
};

Coverage coverage_of(const Vector& counts, const Vector& depths, const std::vector<int>& rows) {
    double reads = 0, depth = 0, known = 0, sum = 0, squares = 0;
    for (const int row : rows) {
        if (std::isnan(counts[row])) continue;
        reads += counts[row];
        depth += depths[row];
        ++known;
    }
    const double level = reads / depth;
    for (const int row : rows) {
        if (std::isnan(counts[row])) continue;
        const double expected = level * depths[row], deviation = counts[row] - expected;
        const double excess = (deviation * deviation - counts[row]) / (expected * reads / known);
        sum += excess;
        squares += excess * excess;
    }
    const double dispersion = sum / known, error = std::sqrt(std::max(squares - sum * dispersion, 0.0)) / known;
    return {level, dispersion - error, std::max(dispersion, 0.0) + error};
}

double log_count(double count) {
    return count == 0 ? 0 : std::log2(1 + count);
}

}  // namespace

Vector size_factors(const Measurements& counts) {
    const Index samples = counts.read(0).size();
    Vector totals = Vector::Zero(samples), unseen = totals;
    double expected = 0;
    std::vector<int> complete;
    int expressed = 0;
    for (int gene = 0; gene < counts.gene_count(); ++gene) {
        check_cancelled();
        Vector values = counts.read(gene);
        const bool has_gaps = std::isnan(values.sum());
        const std::vector<int> known = has_gaps ? observed_rows(values) : std::vector<int>{};
        const double mean = (has_gaps ? gather(values, known).sum() / known.size() : values.mean());
        if (!(mean > 0)) continue;
        ++expressed;
        if (!has_gaps && values.minCoeff() > 0) complete.push_back(gene);
        // Weighted as for a negative binomial, so that no gene counts for more than one read.
        const double weight = 1 / (1 + mean);
        expected += weight * mean;
        for (Index sample = 0; has_gaps && sample < samples; ++sample) {
            if (!std::isnan(values[sample])) continue;
            values[sample] = 0;
            unseen[sample] += weight * mean;
        }
        totals += weight * values;
    }
    if (expressed == 0) return Vector::Ones(samples);
    const bool enough_complete =
        complete.size() >= least_complete_genes && 1.0 * complete.size() / expressed >= least_complete_share;
    const Vector depths = enough_complete
                              ? median_ratios(counts, complete, samples)
                              : Vector(totals.array().max(least_total) / (expected - unseen.array()).max(least_total));
    return depths / std::exp(depths.array().log().mean());
}

Vector detection_rates(const Measurements& values) {
    Vector rates = Vector::Zero(values.read(0).size());
    for (int gene = 0; gene < values.gene_count(); ++gene) {
        check_cancelled();
        const Eigen::ArrayXd cells = values.read(gene);
        rates.array() += (cells > (values.are_counts() ? 0 : floor_of(cells))).cast<double>();
    }
    return rates / values.gene_count();
}

double skewness_of(const Vector& values, const std::vector<int>& rows) {
    const Vector group = gather(values, rows);
    Vector known = gather(group, observed_rows(group));
    if (known.size() == 0 || known.minCoeff() == known.maxCoeff()) return 0;
    known.array() -= known.mean();
    known /= known.cwiseAbs().maxCoeff();
    scale_to_unit(known);
    return known.array().cube().mean();
}

Depth::Depth(Vector size_factors, GroupRows groups)
    : own_(std::move(size_factors)), matched_(own_.size(), std::ssize(groups)), groups_(std::move(groups)) {
    GroupRows sorted = groups_;
    for (std::vector<int>& rows : sorted) std::ranges::stable_sort(rows, {}, [&](int row) { return own_[row]; });
    for (const std::vector<int>& rows : sorted) {
        for (Index other = 0; other < matched_.cols(); ++other) {
            for (std::size_t k = 0; k < rows.size(); ++k)
                matched_(rows[k], other) = own_[at_same_quantile(k, rows.size(), sorted[other])];
        }
    }
}

Vector Depth::normalised(const Vector& counts) const {
    return counts.cwiseQuotient(own_).unaryExpr(&log_count);
}

Vector Depth::thinned(const Vector& counts, Random& random) const {
    std::vector<Coverage> coverages;
    for (const std::vector<int>& rows : groups_) coverages.push_back(coverage_of(counts, own_, rows));
    if (std::ranges::min(coverages, {}, &Coverage::level).level == 0) return normalised(counts);
    Vector exposure(counts.size()), chances(counts.size()), kept = counts;
    for (Index group = 0; group < matched_.cols(); ++group) {
        const Coverage& own = coverages[group];
        for (const int row : groups_[group]) exposure[row] = own.level * own_[row];
        for (Index other = 0; other < matched_.cols(); ++other) {
            if (other == group) continue;
            // Signal over noise is coverage times dispersion. Where the other group varies more, as when a gene is on
            // in some of its cells and off in the rest, to thin down to its coverage would open a gap, not close one.
            const double enough =
                coverages[other].level * std::max(1.0, coverages[other].least_dispersion / own.most_dispersion);
            for (const int row : groups_[group]) exposure[row] = std::min(exposure[row], enough * matched_(row, other));
        }
        for (const int row : groups_[group]) chances[row] = exposure[row] / (own.level * own_[row]);
    }
    for (Index row = 0; row < counts.size(); ++row) {
        if (counts[row] > 0 && chances[row] < 1) kept[row] = keep_reads(counts[row], chances[row], random);
    }
    for (const std::vector<int>& rows : groups_) {
        if (std::ranges::none_of(rows, [&](int row) { return kept[row] > 0; })) return normalised(counts);
    }
    return (kept.cwiseQuotient(exposure) * exposure.mean()).unaryExpr(&log_count);
}

Vector Depth::covariate() const {
    return matched_.array().log().rowwise().mean();
}

}  // namespace rewired
