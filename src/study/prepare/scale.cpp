#include "study/prepare/scale.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <optional>

#include "numeric/median.hpp"
#include "study/prepare/sample_limits.hpp"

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
/// No library has more reads, and genotypes and calls of copy number have no more copies.
constexpr double most_reads = 1e12;
constexpr double most_copies_called = 2;
/// Estimated counts have this share of whole numbers.
constexpr double least_whole_share = 0.25;

/// How each sample's values stand for reads.
struct ReadScale {
    /// The natural logarithm of the base, or 0 if no logarithm was taken.
    double log_base = 0;
    /// Each sample's values for no read and for one.
    std::vector<double> none;
    std::vector<double> one;

    [[nodiscard]] double reads(double value, std::size_t sample) const {
        const double above = value - none[sample], step = one[sample] - none[sample];
        return log_base == 0 ? above / step : std::expm1(above * log_base) / std::expm1(step * log_base);
    }
};

bool is_nearly_whole(double reads) {
    return std::abs(reads - std::round(reads)) < read_tolerance;
}

bool gives_whole_reads(const Expression& expression, const ReadScale& scale) {
    std::int64_t multiples = 0, others = 0;
    for (std::size_t cell = 0; cell < expression.values.size(); ++cell) {
        const double value = expression.values[cell];
        const std::size_t sample = expression.sample_of(cell);
        if (!(value > scale.none[sample]) || value == scale.one[sample]) continue;
        const double reads = scale.reads(value, sample);
        if (reads > most_reads || others > hopeless_misses + multiples) return false;
        if (reads >= most_reads_checked) continue;
        const bool whole = is_nearly_whole(reads) && reads > 0.5;
        others += static_cast<int>(!whole);
        multiples += static_cast<int>(whole && reads > 1.5);
    }
    return multiples >= least_multiples && values_per_exception * others < multiples;
}

std::optional<ReadScale> find_read_scale(const Expression& expression) {
    const std::vector<SampleLimit> limits = sample_limits(expression, Extreme::low);
    if (limits.empty()) return std::nullopt;
    const double lowest = std::ranges::min(limits, {}, &SampleLimit::value).value;
    if (lowest < 0 && expression.is_sparse()) return std::nullopt;
    ReadScale own;
    std::vector<double> steps;
    for (const SampleLimit& limit : limits) {
        own.none.push_back(lowest == 0 ? 0 : limit.value);
        own.one.push_back(limit.value > own.none.back() ? limit.value : limit.next);
        steps.push_back(own.one.back() - own.none.back());
    }
    // A small step that most samples share comes from rounding. A large one is log(1.5 / 0.5), or the like.
    constexpr double coarsest_rounding = 0.15;
    const double usual = median_of(steps);
    const auto is_usual = [&](double step) { return std::abs(step - usual) < 1e-9 * usual; };
    const bool depths_show = 2 * std::ranges::count_if(steps, is_usual) <= std::ssize(steps);
    for (const double log_base : {1.0, std::numbers::ln2, std::numbers::ln10, 0.0}) {
        if (log_base > 0 && lowest >= 0) {
            ReadScale undivided{log_base, std::vector(steps.size(), 0.0),
                                std::vector(steps.size(), std::numbers::ln2 / log_base)};
            if (gives_whole_reads(expression, undivided)) return undivided;
        }
        own.log_base = log_base;
        const bool is_possible = log_base > 0 ? depths_show || usual > coarsest_rounding : depths_show && lowest == 0;
        if (is_possible && gives_whole_reads(expression, own)) return own;
    }
    return std::nullopt;
}

}  // namespace

bool looks_like_counts(const Expression& expression) {
    // Above this, a file's few significant digits make any value whole.
    constexpr double small_limit = 1000;
    constexpr double least_peak = 20;
    double largest = 0, smallest = small_limit, largest_small = 0;
    bool all_whole = true;
    std::int64_t small = 0, small_whole = 0;
    // How many values are nearest to each multiple of a quarter.
    std::array<double, 7> quarters{};
    for (const double value : expression.values) {
        if (value < 0 || value > most_reads) return false;
        if (!(value > 0)) continue;
        const bool whole = value == static_cast<double>(static_cast<std::int64_t>(value));
        largest = std::max(largest, value);
        all_whole = all_whole && whole;
        if (value >= small_limit) continue;
        smallest = std::min(smallest, value);
        largest_small = std::max(largest_small, value);
        ++small;
        small_whole += static_cast<int>(whole);
        if (!whole && value < 1.625) ++quarters[std::lround(4 * value)];
    }
    // Intensities have no small values, but for one that stands for none.
    if (!(smallest < largest_small)) return false;
    if (all_whole) return largest > most_copies_called;
    if (largest < largest_logarithm) return false;
    // Estimated counts are whole where no read is ambiguous. Rescaled ones still crowd around one read, as TPM do not.
    return small_whole > least_whole_share * small || quarters[4] > 2 * std::max(quarters[2], quarters[6]) + least_peak;
}

bool holds_normalised_counts(const Expression& expression) {
    return find_read_scale(expression).has_value();
}

bool restore_counts(Expression& expression) {
    const std::optional<ReadScale> scale = find_read_scale(expression);
    if (!scale) return false;
    for (std::size_t cell = 0; cell < expression.values.size(); ++cell) {
        const double reads = scale->reads(expression.values[cell], expression.sample_of(cell));
        expression.values[cell] = is_nearly_whole(reads) ? std::round(reads) : reads;
    }
    return true;
}

}  // namespace rewired
