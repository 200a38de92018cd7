#include "io/not_genes.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "io/matrix_shape.hpp"
#include "io/text/cells.hpp"
#include "io/text/text_table.hpp"
#include "io/text/vocabulary.hpp"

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
        const auto is_as_coarse = [&](const RowForm& gene) {
            return gene.is_telling && (gene.decimals <= row.decimals || (gene.digits <= row.digits && row.digits > 4));
        };
        return row.is_telling && 2 * std::ranges::count(rows_, true, &RowForm::is_telling) > std::ssize(rows_) &&
               never(is_as_coarse);
    }

    /// Words, where the genes have symbols or identifiers. The control probes of arrays have hyphens.
    [[nodiscard]] bool has_strange_name(const RowForm& row) const {
        if (!row.has_word || row.has_hyphen) return false;
        return (row.has_gaps && never([](const RowForm& gene) { return gene.has_gaps; })) ||
               (row.starts_small && never([](const RowForm& gene) { return gene.starts_small; })) ||
               (!row.has_digits && never([](const RowForm& gene) { return gene.has_word && !gene.has_digits; }));
    }

    /// Far outside even the extremes, since a table may be sorted by level or variance.
    [[nodiscard]] bool has_strange_level(const RowForm& row) const {
        const double margin = std::max(highest_ - lowest_, 5 * widest_);
        return row.level > highest_ + margin || row.level < lowest_ - margin || row.spread > 10 * widest_;
    }

private:
    [[nodiscard]] bool never(const auto& is_so) const { return std::ranges::none_of(rows_, is_so); }

    std::vector<RowForm> rows_;
    double lowest_, highest_, widest_;
};

}  // namespace

void use_gene_annotations(GivenMatrix& matrix, ReadingLog& log) {
    Expression& cells = matrix.cells;
    const SampleTable& table = matrix.row_annotations;
    for (std::size_t c = 0; c < table.columns.size(); ++c) {
        const Cells& column = table.columns[c];
        const bool is_symbols = kind_of_heading(table.column_names[c]) == Heading::gene_symbol;
        if (is_symbols && cells.aliases.empty() && column != cells.genes) cells.aliases = column;
        if (std::ranges::none_of(column, is_gene_type)) continue;
        std::vector<bool> is_gene;
        for (const std::string& type : column) is_gene.push_back(type.empty() || is_gene_type(type));
        const auto other = std::ranges::find(is_gene, false);
        if (other == is_gene.end()) continue;
        log.notes.push_back(fmt::format("Left out {} of {} of other types than Gene Expression, such as {}.",
                                        count_of(std::ranges::count(is_gene, false), "feature"), cells.origin,
                                        shown(column[other - is_gene.begin()])));
        keep_genes(matrix, is_gene);
    }
}

void drop_ignored(GivenMatrix& matrix, SampleTable& samples, const Options& options, ReadingLog& log) {
    if (options.ignore.empty()) return;
    const std::unordered_set<std::string_view> ignored(options.ignore.begin(), options.ignore.end());
    std::unordered_set<std::string> found = {"none"};
    Cells dropped;
    const auto kept_of = [&](const Cells& names) {
        std::vector<bool> keep;
        for (const std::string& name : names) {
            keep.push_back(!ignored.contains(name));
            if (!keep.back() && found.insert(name).second) dropped.push_back(name);
        }
        return keep;
    };
    keep_genes(matrix, kept_of(matrix.cells.genes));
    const std::vector<bool> kept_samples = kept_of(matrix.cells.samples);
    keep_samples(matrix, kept_samples);
    keep_rows(samples, kept_samples);
    for (const std::string& name : options.ignore) {
        if (found.contains(name) || is_among(name, samples.column_names) ||
            is_among(name, matrix.row_annotations.column_names))
            continue;
        refuse("--ignore names {}, which is no row or column of {}. Spell it as the file does.", shown(name),
               matrix.cells.origin);
    }
    if (!dropped.empty()) log.notes.push_back(fmt::format("Left out {}, as --ignore says.", examples(dropped)));
    check_structure(matrix.cells);
}

void drop_totals(GivenMatrix& matrix, ReadingLog& log) {
    constexpr std::size_t fewest = 8, most_samples = 16, ends = 3;
    const Expression& cells = matrix.cells;
    const std::size_t genes = cells.genes.size(), samples = cells.samples.size(),
                      tried = std::min(samples, most_samples);
    if (cells.is_sparse() || genes < fewest || samples < fewest) return;
    std::vector<double> sums(tried);
    for (std::size_t gene = 0; gene < genes; ++gene) {
        for (std::size_t k = 0; k < tried; ++k) {
            if (const double value = cells.values[gene * samples + k]; !std::isnan(value)) sums[k] += value;
        }
    }
    const auto is_share = [&](std::size_t gene, double share) {
        const std::span row(&cells.values[gene * samples], tried);
        const auto [least, most] = std::ranges::minmax(row);
        // Rounding is allowed for, but a row that hardly varies must not pass for a mean that hardly does.
        const double tolerance = share < 0.5 ? (most - least) / 20 : 1e-4 * std::abs(most);
        return std::ranges::equal(row, sums,
                                  [&](double value, double sum) { return std::abs(value - share * sum) < tolerance; });
    };
    for (std::size_t gene = 0; gene < genes; ++gene) {
        const bool is_sum = is_share(gene, 0.5), is_at_end = gene < ends || gene + ends >= genes;
        if (!is_sum && !(is_at_end && bare_word(cells.genes[gene]).find_first_of("0123456789") == std::string::npos &&
                         is_share(gene, 1.0 / genes)))
            continue;
        log.notes.push_back(fmt::format("Left out {} of {}, which is the {} of the genes.", shown(cells.genes[gene]),
                                        cells.origin, is_sum ? "sum" : "mean"));
        std::vector keep(genes, true);
        keep[gene] = false;
        keep_genes(matrix, keep);
        return;
    }
}

void ask_about_strangers(const Expression& cells, bool has_labels, const Options& options) {
    constexpr std::size_t fewest_genes = 16, most_at_end = 200, most_in_middle = 2000;
    const std::size_t genes = cells.genes.size();
    if (!options.ignore.empty() || cells.is_sparse() || genes < fewest_genes) return;
    const std::size_t end = std::min(genes / 4, most_at_end), middle = genes - 2 * end;
    std::vector<RowForm> forms(std::min(middle, most_in_middle));
    for (std::size_t k = 0; k < forms.size(); ++k) forms[k] = form_of(cells, end + k * middle / forms.size());
    const GeneHabits habits(std::move(forms));
    Cells strangers;
    for (const bool at_start : {true, false}) {
        // The run goes on for as long as a third of it is strange, and takes in the plain rows between.
        std::size_t length = 0, strange = 0;
        for (std::size_t k = 0; k < end && k <= 3 * strange + 2; ++k) {
            const RowForm row = form_of(cells, at_start ? k : genes - 1 - k);
            if (habits.is_named_alike(row) && !habits.has_strange_name(row)) break;
            if (!habits.has_strange_digits(row) &&
                !(habits.has_strange_name(row) && (has_labels || habits.has_strange_level(row))))
                continue;
            ++strange;
            length = k + 1;
        }
        const auto first = at_start ? cells.genes.begin() : cells.genes.end() - length;
        strangers.insert(strangers.end(), first, first + length);
    }
    if (strangers.empty()) return;
    refuse(
        "{} has {} beside the genes, but named or written unlike them, as clinical and technical numbers are. To leave "
        "that out, add --ignore '{}'. If all are genes, add --ignore none.",
        cells.origin, examples(strangers, 10), fmt::join(strangers, ","));
}

}  // namespace rewired
