#include "io/strangers.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "io/samples/sample_names.hpp"

namespace rewired {
namespace {

/// How a row is named and how its numbers are written.
struct RowForm {
    /// The name without its digits, which rows such as ENSG00000141510 share.
    std::string letters;
    bool has_gaps = false, has_word = false, has_digits = false, starts_small = false, has_hyphen = false;
    /// Whether it has enough values other than 0 for their digits to tell.
    bool is_telling = false;
    int decimals = 0, digits = 0;
    double level = 0, spread = 0;
};

void read_name(const std::string& name, RowForm& form) {
    int run = 0;
    for (const char letter : name) {
        const bool is_digit = letter >= '0' && letter <= '9';
        run = letter >= 'a' && letter <= 'z' ? run + 1 : 0;
        if (!is_digit) form.letters += letter;
        form.has_digits |= is_digit;
        form.has_gaps |= letter == '_' || letter == ' ';
        form.has_hyphen |= letter == '-';
        form.has_word |= run >= 3;
        form.starts_small |= run == 4 && form.letters.size() == 4;
    }
}

RowForm form_of(const Expression& cells, std::size_t gene) {
    constexpr std::size_t most_values = 100, fewest_values = 8;
    constexpr int most_decimals = 5;
    RowForm form;
    read_name(cells.genes[gene], form);
    std::vector<double> values;
    const std::size_t samples = cells.samples.size(), count = std::min(samples, most_values);
    for (std::size_t k = 0; k < count; ++k) {
        const double value = cells.values[gene * samples + k * samples / count];
        if (!std::isnan(value)) values.push_back(value);
        if (!std::isnormal(value)) continue;
        int decimals = 0;
        double whole = std::abs(value);
        for (; decimals < most_decimals && std::abs(whole - std::round(whole)) > 1e-12 * whole; whole *= 10) ++decimals;
        form.decimals = std::max(form.decimals, decimals);
        form.digits = std::max(form.digits, static_cast<int>(std::log10(whole + 1)) + 1);
    }
    form.is_telling = values.size() - std::ranges::count(values, 0.0) >= fewest_values;
    if (values.empty()) return form;
    std::ranges::sort(values);
    form.level = values[values.size() / 2];
    form.spread = values[values.size() * 3 / 4] - values[values.size() / 4];
    return form;
}

/// The habits of the rows in the middle of a table, which are genes.
class GeneHabits {
public:
    explicit GeneHabits(std::vector<RowForm> rows) : rows_(std::move(rows)) {
        const auto [least, most] = std::ranges::minmax(rows_, {}, &RowForm::level);
        lowest_ = least.level;
        highest_ = most.level;
        widest_ = std::ranges::max(rows_, {}, &RowForm::spread).spread;
    }

    [[nodiscard]] bool is_named_alike(const RowForm& row) const {
        return !never([&](const RowForm& gene) { return gene.letters == row.letters; });
    }

    /// Fractions among counts, or numbers rounded as no gene's are.
    [[nodiscard]] bool has_strange_digits(const RowForm& row) const {
        if (row.decimals > 0 && never([](const RowForm& gene) { return gene.decimals > 0; })) return true;
        const auto is_as_coarse = [&](const RowForm& gene) { return gene.is_telling && gene.decimals <= row.decimals; };
        // Where numbers are cut to so many significant digits, the highest genes have the fewest decimals.
        const bool has_all_digits = (row.decimals > 0 || row.digits > 4) &&
                                    never([&](const RowForm& gene) { return gene.digits > row.digits; });
        return row.is_telling && 2 * std::ranges::count(rows_, true, &RowForm::is_telling) > std::ssize(rows_) &&
               never(is_as_coarse) && !has_all_digits;
    }

    /// Words, where the genes have symbols or identifiers. The control probes of arrays have hyphens.
    [[nodiscard]] bool has_strange_name(const RowForm& row) const {
        if (!row.has_word || row.has_hyphen) return false;
        return (row.has_gaps && never([](const RowForm& gene) { return gene.has_gaps; })) ||
               (row.starts_small && never([](const RowForm& gene) { return gene.starts_small; })) ||
               (!row.has_digits && never([](const RowForm& gene) { return gene.has_word && !gene.has_digits; }));
    }

    /// Far outside even the extremes, since a table may be sorted by level or variance.
    [[nodiscard]] bool has_strange_level(const RowForm& row, double how_far) const {
        const double margin = how_far * std::max(highest_ - lowest_, 5 * widest_);
        return row.level > highest_ + margin || row.level < lowest_ - margin || row.spread > 10 * how_far * widest_;
    }

    /// Where the genes are on a scale of logarithms, no gene is this high.
    [[nodiscard]] bool is_beyond_logarithms(const RowForm& row) const {
        constexpr double highest_logarithm = 20;
        const auto is_steady = [&](const RowForm& gene) { return gene.decimals > 0 && gene.level > highest_ / 8; };
        constexpr std::size_t fewest_to_judge = 50;
        return rows_.size() >= fewest_to_judge && highest_ < highest_logarithm && row.level > 2 * highest_logarithm &&
               2 * std::ranges::count_if(rows_, is_steady) > std::ssize(rows_) && has_strange_level(row, 1);
    }

private:
    [[nodiscard]] bool never(const auto& is_so) const { return std::ranges::none_of(rows_, is_so); }

    std::vector<RowForm> rows_;
    double lowest_, highest_, widest_;
};

/// Rows anywhere whose name and values are both strange. Each is judged by the genes with ordinary names.
void add_scattered(const Expression& cells, const std::vector<RowForm>& middle, std::set<std::size_t>& strangers) {
    std::vector<RowForm> plain = middle;
    const auto is_phrase = [](const RowForm& row) { return row.has_word && row.has_gaps && !row.has_hyphen; };
    if (20 * std::erase_if(plain, is_phrase) > middle.size()) return;
    const GeneHabits habits(std::move(plain));
    for (std::size_t gene = 0; gene < cells.genes.size(); ++gene) {
        RowForm row;
        read_name(cells.genes[gene], row);
        if (!is_phrase(row)) continue;
        row = form_of(cells, gene);
        if (habits.has_strange_digits(row) || habits.has_strange_level(row, 10)) strangers.insert(gene);
    }
}

/// A closing block whose names share a word that no gene has, as in CD3_TotalSeqB and CD4_TotalSeqB.
void add_closing_panel(const Expression& cells, const std::vector<RowForm>& middle, std::set<std::size_t>& strangers) {
    constexpr std::size_t fewest = 3;
    const std::vector<std::string>& names = cells.genes;
    if (std::ranges::any_of(middle, [](const RowForm& row) { return row.has_gaps || row.decimals > 0; })) return;
    for (const std::string& word : name_words(names.back())) {
        const auto has_word = [&](const std::string& name) {
            return name.find('_') != std::string::npos && std::ranges::count(name_words(name), word) > 0;
        };
        const std::size_t length = std::find_if_not(names.rbegin(), names.rend(), has_word) - names.rbegin();
        for (std::size_t k = 1; length >= fewest && k <= length; ++k) strangers.insert(names.size() - k);
    }
}

}  // namespace

void ask_about_strangers(const GivenMatrix& matrix, bool has_labels, const Options& options) {
    constexpr std::size_t fewest_genes = 16, most_at_end = 400, most_in_middle = 2000;
    const Expression& cells = matrix.cells;
    const std::size_t genes = cells.genes.size();
    if (!options.ignore.empty() || cells.is_sparse() || genes < fewest_genes) return;
    const std::size_t end = std::min(genes / 4, most_at_end), span = genes - 2 * end;
    std::vector<RowForm> middle(std::min(span, most_in_middle));
    for (std::size_t k = 0; k < middle.size(); ++k) middle[k] = form_of(cells, end + k * span / middle.size());
    std::set<std::size_t> strangers;
    add_scattered(cells, middle, strangers);
    add_closing_panel(cells, middle, strangers);
    const GeneHabits habits(std::move(middle));
    // Clinical numbers are mostly columns beside the genes.
    const bool were_columns = matrix.orientation == "samples";
    const auto is_strange = [&](const RowForm& row) {
        return habits.has_strange_digits(row) || (were_columns && habits.is_beyond_logarithms(row)) ||
               (habits.has_strange_name(row) && ((were_columns && has_labels) || habits.has_strange_level(row, 1)));
    };
    for (const bool at_start : {true, false}) {
        const auto gene_at = [&](std::size_t k) { return at_start ? k : genes - 1 - k; };
        // The run goes on for as long as a third of it is strange, and takes in the plain rows between.
        for (std::size_t k = 0, strange = 0; k < end && k <= 3 * strange + 2; ++k) {
            const RowForm row = form_of(cells, gene_at(k));
            if (habits.is_named_alike(row) && !habits.has_strange_name(row)) break;
            if (!is_strange(row)) continue;
            ++strange;
            for (std::size_t before = 0; before <= k; ++before) strangers.insert(gene_at(before));
        }
    }
    if (strangers.empty()) return;
    std::vector<std::string> names;
    names.reserve(strangers.size());
    for (const std::size_t gene : strangers) names.push_back(cells.genes[gene]);
    refuse(
        "{} has {} among the genes, but named or written unlike them, as clinical numbers and antibodies are. To leave "
        "that out, add --ignore '{}'. If all are genes, add --ignore none.",
        cells.origin, examples(names, 10), fmt::join(names, ","));
}

}  // namespace rewired
