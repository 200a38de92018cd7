#include "study/prepare/scale.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <numbers>
#include <optional>

namespace rewired {
namespace {

/// Normalised counts are recognised by multiples of one read up to this many, to this tolerance.
constexpr double most_reads_checked = 10;
constexpr double read_tolerance = 0.1;
constexpr std::int64_t least_multiples = 100;
/// So many more misses than multiples settle the matter early.
constexpr std::int64_t hopeless_misses = 1000;
/// One value in this many may break a rule that the others keep.
constexpr std::int64_t values_per_exception = 50;
/// Where more cells are positive, a sample's smallest value need not be one read.
constexpr double most_positive_share = 0.9;
/// No library has more reads, and genotypes and calls of copy number have no more copies.
constexpr double most_reads = 1e12;
constexpr double most_copies_called = 2;
/// Estimated counts reach this value, and have this share of whole numbers.
constexpr double least_estimated_peak = 100;
constexpr double least_whole_share = 0.25;

/// Undoes log(1 + x) to a base whose natural logarithm is given, or nothing if that is 0.
double unlogged(double value, double log_base) {
    return log_base == 0 ? value : std::expm1(value * log_base);
}

bool are_whole_multiples(const Expression& expression, const std::vector<double>& smallest, double log_base) {
    std::int64_t multiples = 0, others = 0;
    for (std::size_t cell = 0; cell < expression.values.size(); ++cell) {
        if (!(expression.values[cell] > 0)) continue;
        const double one_read = smallest[expression.sample_of(cell)];
        if (expression.values[cell] == one_read) continue;
        const double reads = unlogged(expression.values[cell], log_base) / unlogged(one_read, log_base);
        if (reads < most_reads_checked)
            ++(std::abs(reads - std::round(reads)) < read_tolerance && reads > 1.5 ? multiples : others);
        if (others > hopeless_misses + multiples) return false;
    }
    return multiples >= least_multiples && values_per_exception * others < multiples;
}

struct Normalisation {
    /// Each sample's value for one read.
    std::vector<double> smallest;
    double log_base;
};

std::optional<Normalisation> find_normalisation(const Expression& expression) {
    std::vector<double> smallest(expression.samples.size(), std::numeric_limits<double>::infinity());
    std::size_t positive = 0;
    for (std::size_t cell = 0; cell < expression.values.size(); ++cell) {
        const double value = expression.values[cell];
        if (value < 0) return std::nullopt;
        if (!(value > 0)) continue;
        double& least = smallest[expression.sample_of(cell)];
        least = std::min(least, value);
        ++positive;
    }
    const bool one_scale = std::ranges::adjacent_find(smallest, std::not_equal_to{}) == smallest.end();
    if (one_scale || 1.0 * positive / (expression.genes.size() * expression.samples.size()) > most_positive_share)
        return std::nullopt;
    for (const double log_base : {1.0, std::numbers::ln2, 0.0}) {
        if (are_whole_multiples(expression, smallest, log_base)) return Normalisation{std::move(smallest), log_base};
    }
    return std::nullopt;
}

}  // namespace

bool looks_like_counts(const Expression& expression) {
    // Above this, a file's few significant digits make any value whole.
    constexpr double small_limit = 1000;
    double largest = 0;
    bool has_zeros = expression.is_sparse(), all_whole = true;
    std::int64_t small = 0, small_whole = 0, below_one = 0;
    for (const double value : expression.values) {
        if (value < 0 || value > most_reads) return false;
        has_zeros = has_zeros || value == 0;
        if (!(value > 0)) continue;
        const bool whole = value == static_cast<double>(static_cast<std::int64_t>(value));
        largest = std::max(largest, value);
        all_whole = all_whole && whole;
        if (value < small_limit) {
            ++small;
            small_whole += whole;
            below_one += value < 1;
        }
    }
    if (all_whole) return largest > most_copies_called;
    // Estimated counts are whole where no read is ambiguous. Unlike TPM, they leave a gap between 0 and 1.
    if (largest >= least_estimated_peak && small_whole > least_whole_share * small) return true;
    return largest >= small_limit && has_zeros && values_per_exception * below_one < small;
}

bool holds_normalised_counts(const Expression& expression) {
    return find_normalisation(expression).has_value();
}

bool restore_counts(Expression& expression) {
    std::optional<Normalisation> found = find_normalisation(expression);
    if (!found) return false;
    auto& [smallest, log_base] = *found;
    for (double& least : smallest) least = unlogged(least, log_base);
    for (std::size_t cell = 0; cell < expression.values.size(); ++cell) {
        double& value = expression.values[cell];
        if (value > 0) value = std::round(unlogged(value, log_base) / smallest[expression.sample_of(cell)]);
    }
    return true;
}

}  // namespace rewired
