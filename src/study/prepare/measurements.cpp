#include "study/prepare/measurements.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "study/prepare/scale.hpp"

namespace rewired {
namespace {

/// A sample needs this share of the values that the fullest one has.
constexpr double least_fullness = 0.1;

/// Orders repeated rows by their content alone, so that their order in the file is of no account.
bool is_higher_row(const Vector& a, const Vector& b) {
    const auto key = [](const Vector& values) {
        const auto known = !values.array().isNaN();
        return std::pair(known.count(), known.select(values, 0).sum());
    };
    if (key(a) != key(b)) return key(a) > key(b);
    return std::ranges::lexicographical_compare(a, b, [](double x, double y) { return std::strong_order(x, y) > 0; });
}

}  // namespace

Measurements::Measurements(Expression expression, std::string_view scale, std::vector<std::string>& notes)
    : matrix_(std::move(expression)), scale_(scale == "counts" ? Scale::counts : Scale::continuous) {
    check_values();
    if (scale == "auto" && looks_like_counts(matrix_)) {
        scale_ = Scale::counts;
    } else if (scale == "auto" && restore_counts(matrix_)) {
        scale_ = Scale::normalised_counts;
    }
    std::vector<std::string> samples = matrix_.samples;
    std::ranges::sort(samples);
    if (const auto twice = std::ranges::adjacent_find(samples); twice != samples.end()) {
        refuse("{} has two samples named '{}'. Give each sample a name of its own", origin(), *twice);
    }
    use_samples(samples);
    merge_repeats(notes);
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

void Measurements::merge_repeats(std::vector<std::string>& notes) {
    std::map<std::string, std::vector<int>> rows_by_name;
    for (int row = 0; row < matrix_.genes.size(); ++row) rows_by_name[matrix_.genes[row]].push_back(row);
    std::int64_t unnamed = 0;
    for (const std::string placeholder : {"", "-", "--", "---", "?", ".", "NA", "N/A", "#N/A", "nan"}) {
        const auto found = rows_by_name.find(placeholder);
        // A lone NA may be the neuraminidase of influenza, and a lone nan is a gene of the fly.
        const bool may_be_gene = placeholder == "NA" || placeholder == "nan";
        if (found == rows_by_name.end() || (may_be_gene && found->second.size() == 1)) continue;
        unnamed += std::ssize(found->second);
        rows_by_name.erase(found);
    }
    if (unnamed > 0)
        notes.push_back(fmt::format("{}: left out {} without a name.", origin(), count_of(unnamed, "row")));
    std::vector<std::string> repeated;
    for (auto& [name, rows] : rows_by_name) {
        if (rows.size() > 1) {
            repeated.push_back(name);
            if (!matrix_.aliases.empty()) std::ranges::sort(rows, {}, [&](int row) { return matrix_.aliases[row]; });
            std::ranges::stable_sort(rows, [&](int a, int b) { return is_higher_row(read_row(a), read_row(b)); });
            if (!are_counts()) rows.resize(1);
        }
        genes_.push_back(name);
        if (!matrix_.aliases.empty()) aliases_.push_back(matrix_.aliases[rows[0]]);
        rows_.push_back(std::move(rows));
    }
    if (repeated.empty()) return;
    notes.push_back(fmt::format(
        "{}: merged the repeated rows of {} ({}) by {}.", origin(), count_of(std::ssize(repeated), "gene"),
        examples(repeated), are_counts() ? "summing their counts" : "keeping the fullest row with the highest mean"));
}

std::vector<std::string> Measurements::measured_samples() const {
    const std::size_t samples = matrix_.samples.size();
    std::vector<std::int64_t> known(samples, std::ssize(matrix_.genes)), positive(samples);
    for (std::size_t cell = 0, next = 0; cell < matrix_.values.size(); ++cell) {
        const std::size_t sample = matrix_.is_sparse() ? matrix_.sample_indices[cell] : next;
        next = next + 1 == samples ? 0 : next + 1;
        known[sample] -= static_cast<int>(std::isnan(matrix_.values[cell]));
        positive[sample] += static_cast<int>(matrix_.values[cell] > 0);
    }
    std::vector<std::string> names;
    const std::int64_t fullest = samples == 0 ? 0 : std::ranges::max(known);
    for (std::size_t sample = 0; sample < samples; ++sample) {
        if (known[sample] > least_fullness * fullest && (!are_counts() || positive[sample] > 0))
            names.push_back(matrix_.samples[sample]);
    }
    std::ranges::sort(names);
    return names;
}

void Measurements::use_samples(const std::vector<std::string>& names) {
    samples_in_use_ = std::ssize(names);
    places_.clear();
    for (const std::string& name : matrix_.samples) {
        const auto found = std::ranges::lower_bound(names, name);
        places_.push_back(found != names.end() && *found == name ? static_cast<int>(found - names.begin()) : -1);
    }
}

Vector Measurements::read_row(int row) const {
    Vector values = Vector::Zero(samples_in_use_);
    const auto add = [&](std::size_t sample, std::size_t cell) {
        if (places_[sample] >= 0) values[places_[sample]] += matrix_.values[cell];
    };
    if (matrix_.is_sparse()) {
        const auto& starts = matrix_.gene_starts;
        for (std::int64_t cell = starts[row]; cell < starts[row + 1]; ++cell) add(matrix_.sample_indices[cell], cell);
    } else {
        for (std::size_t sample = 0; sample < places_.size(); ++sample) add(sample, row * places_.size() + sample);
    }
    return values;
}

Vector Measurements::read(int gene) const {
    Vector values = read_row(rows_[gene][0]);
    for (std::size_t k = 1; k < rows_[gene].size(); ++k) values += read_row(rows_[gene][k]);
    return values;
}

}  // namespace rewired
