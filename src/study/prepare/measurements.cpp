#include "study/prepare/measurements.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "base/fail.hpp"
#include "base/keep.hpp"
#include "base/text.hpp"
#include "study/prepare/coding.hpp"
#include "study/prepare/depth.hpp"
#include "study/prepare/sample_limits.hpp"
#include "study/prepare/scale.hpp"

namespace rewired {
namespace {

/// A sample needs this share of the values that the fullest one has.
constexpr double least_fullness = 0.1;
/// Up to this share of a sparse matrix's samples are copied out, so that reading them does not pass over the others.
constexpr double most_extracted = 0.25;

/// Orders repeated rows by their content alone, so that their order in the file is of no account.
bool is_higher_row(const Vector& a, const Vector& b) {
    const auto key = [](const Vector& values) {
        const auto known = !values.array().isNaN();
        return std::pair(known.count(), known.select(values, 0).sum());
    };
    if (key(a) != key(b)) return key(a) > key(b);
    return std::ranges::lexicographical_compare(a, b, [](double x, double y) { return std::strong_order(x, y) > 0; });
}

std::vector<bool> named_rows(const std::vector<std::string>& genes) {
    // A lone NA may be the neuraminidase of influenza, and a lone nan is a gene of the fly.
    std::set<std::string_view> placeholders = {"", "-", "--", "---", "?", ".", "N/A", "#N/A"};
    for (const std::string_view name : {"NA", "nan"}) {
        if (std::ranges::count(genes, name) > 1) placeholders.insert(name);
    }
    std::vector<bool> named;
    named.reserve(genes.size());
    for (const std::string& gene : genes) named.push_back(!placeholders.contains(gene));
    return named;
}

}  // namespace

std::vector<int> evenly_spread(Index count, Index most) {
    std::vector<int> numbers(std::min(count, most));
    for (Index k = 0; k < std::ssize(numbers); ++k) numbers[k] = static_cast<int>(k * count / std::ssize(numbers));
    return numbers;
}

Measurements::Measurements(Expression expression, std::string_view scale)
    : matrix_(std::move(expression)), stated_scale_(scale) {
    std::vector<std::string_view> samples(matrix_.samples.begin(), matrix_.samples.end());
    std::ranges::sort(samples);
    if (const auto twice = std::ranges::adjacent_find(samples); twice != samples.end()) {
        refuse("{} has two samples named '{}'. Give each sample a name of its own", origin(), *twice);
    }
    if (std::ranges::count(named_rows(matrix_.genes), true) == 0)
        refuse("{} has no row with a name. Check it with `rewired inspect`", origin());
}

void Measurements::settle(const std::vector<std::string>& sorted_samples, std::vector<std::string>& notes) {
    const std::vector<bool> named = named_rows(matrix_.genes);
    if (const auto unnamed = std::ranges::count(named, false); unnamed > 0)
        notes.push_back(fmt::format("{}: left out {} without a name.", origin(), count_of(unnamed, "row")));
    std::vector<bool> used;
    used.reserve(matrix_.samples.size());
    for (const std::string& name : matrix_.samples) used.push_back(std::ranges::binary_search(sorted_samples, name));
    if (named.size() + used.size() > std::ranges::count(named, true) + sorted_samples.size())
        keep_cells(matrix_, named, used);
    by_name_.resize(matrix_.samples.size());
    std::iota(by_name_.begin(), by_name_.end(), 0);
    std::ranges::sort(by_name_, {}, [&](int sample) -> const std::string& { return matrix_.samples[sample]; });
    use_samples(sorted_samples);
    if (stated_scale_ == "counts") scale_ = Scale::counts;
    check_values();
    if (scale_is_guessed() && looks_like_counts(matrix_)) {
        scale_ = Scale::counts;
    } else if (scale_is_guessed() && restore_counts(matrix_)) {
        scale_ = Scale::normalised_counts;
    }
    index_genes();
    if (!are_counts() && !is_as_given()) read_coding();
    if (are_counts()) detection_limit_ = 1;
    merge_repeats(notes);
}

Matrix Measurements::glimpse() const {
    constexpr Index side = 300;
    const std::vector<int> genes = evenly_spread(gene_count(), side), samples = evenly_spread(sample_count(), side);
    Matrix values(std::ssize(samples), std::ssize(genes));
    for (Index k = 0; k < values.cols(); ++k) values.col(k) = read_row(rows_[genes[k]][0])(samples);
    return values;
}

void Measurements::read_coding() {
    if (scale_is_guessed()) codes_ = missing_codes(glimpse());
    for (const double code : codes_) std::ranges::replace(matrix_.values, code, missing);
    // What was added before a logarithm leaves such a code too, but seldom a whole one.
    const double highest = codes_.empty() ? 0 : glimpse().maxCoeff<Eigen::PropagateNumbers>();
    codes_mean_off_ = std::ranges::any_of(
        codes_, [&](double code) { return code < highest && (code >= 0 || code != std::round(code)); });
    if (!codes_.empty() && looks_like_counts(matrix_)) {
        scale_ = Scale::counts;
        return;
    }
    for (const Extreme side : {Extreme::high, Extreme::low}) {
        const std::vector<SampleLimit> limits = sample_limits(matrix_, side);
        if (!are_piled_up(limits)) continue;
        tie_limits(matrix_, limits, side);
        if (side == Extreme::high) continue;
        std::vector<double> least;
        least.reserve(limits.size());
        for (const SampleLimit& limit : limits) least.push_back(limit.ties > 1 ? limit.next : limit.value);
        // Among few genes, most samples have none near the limit.
        const auto low = least.begin() + std::ssize(least) / 10;
        std::ranges::nth_element(least, low);
        detection_limit_ = *low;
    }
    log_offset_ = log_offset(glimpse());
}

void Measurements::check_values() const {
    const auto is_bad = [&](double value) { return std::isinf(value) || (are_counts() && value < 0); };
    const auto bad = std::ranges::find_if(matrix_.values, is_bad);
    if (bad == matrix_.values.end()) return;
    const std::size_t cell = bad - matrix_.values.begin();
    refuse("{}: gene '{}' is {} in sample '{}'. {}", origin(), matrix_.genes[matrix_.gene_of(cell)], *bad,
           matrix_.samples[matrix_.sample_of(cell)],
           std::isinf(*bad) ? "The likely cause is the logarithm of zero: use log(x + 1), or give the raw counts"
                            : "Counts cannot be negative: leave out --scale counts, or give the raw counts");
}

void Measurements::index_genes() {
    std::map<std::string, std::vector<int>> rows_by_name;
    for (int row = 0; row < matrix_.genes.size(); ++row) rows_by_name[matrix_.genes[row]].push_back(row);
    for (auto& [name, rows] : rows_by_name) {
        if (rows.size() > 1) {
            if (!matrix_.aliases.empty()) std::ranges::sort(rows, {}, [&](int row) { return matrix_.aliases[row]; });
            std::ranges::stable_sort(rows, [&](int a, int b) { return is_higher_row(read_row(a), read_row(b)); });
        }
        genes_.push_back(name);
        if (!matrix_.aliases.empty()) aliases_.push_back(matrix_.aliases[rows[0]]);
        rows_.push_back(std::move(rows));
    }
}

void Measurements::merge_repeats(std::vector<std::string>& notes) {
    std::vector<std::string> repeated;
    for (int gene = 0; gene < gene_count(); ++gene) {
        if (rows_[gene].size() > 1) repeated.push_back(genes_[gene]);
        if (!are_counts()) rows_[gene].resize(1);
    }
    if (repeated.empty()) return;
    notes.push_back(fmt::format(
        "{}: merged the repeated rows of {} ({}) by {}.", origin(), count_of(std::ssize(repeated), "gene"),
        examples(repeated), are_counts() ? "summing their counts" : "keeping the fullest row with the highest mean"));
}

std::vector<std::string> Measurements::measured_samples() const {
    const std::size_t samples = matrix_.samples.size();
    std::vector<std::int64_t> known(samples, std::ssize(matrix_.genes)), nonzero(samples);
    for (std::size_t cell = 0, next = 0; cell < matrix_.values.size(); ++cell) {
        const std::size_t sample = matrix_.is_sparse() ? matrix_.sample_indices[cell] : next;
        next = next + 1 == samples ? 0 : next + 1;
        known[sample] -= static_cast<int>(std::isnan(matrix_.values[cell]));
        nonzero[sample] += static_cast<int>(std::abs(matrix_.values[cell]) > 0);
    }
    // A handful of genes may all be below detection. Counts without a read have no depth, though.
    const bool keeps_empty = is_as_given() || (std::ssize(matrix_.genes) < genes_that_tell_depth &&
                                               stated_scale_ != "counts" && !looks_like_counts(matrix_));
    std::vector<std::string> names;
    const std::int64_t fullest = samples == 0 ? 0 : std::ranges::max(known);
    for (std::size_t sample = 0; sample < samples; ++sample) {
        if (known[sample] > least_fullness * fullest && (keeps_empty || nonzero[sample] > 0))
            names.push_back(matrix_.samples[sample]);
    }
    std::ranges::sort(names);
    return names;
}

void Measurements::use_samples(const std::vector<std::string>& names) {
    in_use_.clear();
    places_.assign(matrix_.samples.size(), -1);
    const auto name_of = [&](int sample) -> const std::string& { return matrix_.samples[sample]; };
    for (const std::string& name : names) {
        const int sample = *std::ranges::lower_bound(by_name_, name, {}, name_of);
        places_[sample] = static_cast<int>(in_use_.size());
        in_use_.push_back(sample);
    }
    extract_ = {};
    if (!matrix_.is_sparse() || names.size() > most_extracted * places_.size()) return;
    extract_.gene_starts.push_back(0);
    for (std::size_t row = 0; row < matrix_.genes.size(); ++row) {
        for (std::int64_t cell = matrix_.gene_starts[row]; cell < matrix_.gene_starts[row + 1]; ++cell) {
            if (places_[matrix_.sample_indices[cell]] < 0) continue;
            extract_.sample_indices.push_back(matrix_.sample_indices[cell]);
            extract_.values.push_back(matrix_.values[cell]);
        }
        extract_.gene_starts.push_back(std::ssize(extract_.values));
    }
}

Vector Measurements::read_row(int row) const {
    Vector values = Vector::Zero(sample_count());
    if (matrix_.is_sparse()) {
        const Expression& stored = extract_.is_sparse() ? extract_ : matrix_;
        for (std::int64_t cell = stored.gene_starts[row]; cell < stored.gene_starts[row + 1]; ++cell) {
            if (const int place = places_[stored.sample_indices[cell]]; place >= 0)
                values[place] += stored.values[cell];
        }
    } else {
        for (Index k = 0; k < values.size(); ++k) values[k] += matrix_.values[row * places_.size() + in_use_[k]];
    }
    // A sparse matrix stores no zeros that could have been replaced.
    if (std::ranges::count(codes_, 0) > 0) std::ranges::replace(values, 0, missing);
    return values;
}

Vector Measurements::read(int gene) const {
    Vector values = read_row(rows_[gene][0]);
    for (std::size_t k = 1; k < rows_[gene].size(); ++k) values += read_row(rows_[gene][k]);
    return values;
}

}  // namespace rewired
