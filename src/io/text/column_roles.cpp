#include <algorithm>
#include <iterator>
#include <optional>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "io/samples/sample_match.hpp"
#include "io/text/cells.hpp"
#include "io/text/column_table.hpp"
#include "io/text/layout.hpp"
#include "io/text/vocabulary.hpp"

namespace rewired {
namespace {

struct ColumnFacts {
    Heading heading;
    Content content;
    bool is_design;
    bool is_sample;
    bool is_ignored;
};

/// How well a column would name the rows, from worst to best.
enum class Merit : std::uint8_t { none, any_text, numbers, distinct_words, first_or_declared };

Merit name_merit(const ColumnFacts& column, const Cells& cells, bool is_first) {
    if (column.content == Content::nothing || column.is_design || column.is_ignored ||
        column.heading == Heading::gene_property)
        return Merit::none;
    if (column.heading == Heading::description) return Merit::any_text;
    const bool is_declared = column.heading != Heading::unknown && column.heading != Heading::unnamed;
    if (column.heading == Heading::sample_property)
        return could_be_names(cells) && is_first ? Merit::numbers : Merit::none;
    if (column.content == Content::text) {
        if (is_declared || is_first) return Merit::first_or_declared;
        return could_be_names(cells) ? Merit::distinct_words : Merit::any_text;
    }
    if (is_declared) return is_first ? Merit::first_or_declared : Merit::numbers;
    const auto is_label = [](const std::string& cell) { return is_digits(cell) || !as_number(cell); };
    const bool has_labels = could_be_names(cells) && std::ranges::all_of(cells, is_label);
    return is_first && !column.is_sample && (has_labels || column.heading == Heading::unnamed) ? Merit::numbers
                                                                                               : Merit::none;
}

struct NameColumn {
    std::optional<std::size_t> column;
    /// How many of its sampled cells the sample table knows.
    std::size_t samples = 0;
};

NameColumn find_name_column(const std::vector<ColumnFacts>& columns, const std::vector<Cells>& rows,
                            const LayoutHints& hints, bool headings_are_samples) {
    const std::size_t first =
        std::ranges::find_if(columns, [](const ColumnFacts& column) { return column.content != Content::nothing; }) -
        columns.begin();
    NameColumn best;
    Merit best_merit = Merit::none;
    for (std::size_t c = first; c < columns.size(); ++c) {
        if (c != first && columns[c].content == Content::numbers && columns[c].heading == Heading::unknown) continue;
        const Cells cells = column_of(rows, c);
        const Merit merit = name_merit(columns[c], cells, c == first);
        const std::size_t samples = headings_are_samples || merit == Merit::none ? 0 : hints.count_samples(cells);
        if (std::pair(samples, merit) <= std::pair(best.samples, best_merit)) continue;
        best = {c, samples};
        best_merit = merit;
    }
    return best;
}

/// A column headed as genes names the rows in place of row numbers, and of a first column that tells fewer apart.
std::size_t prefer_gene_heading(std::size_t names, const std::vector<ColumnFacts>& facts, const ColumnTable& table) {
    const bool is_numbers = table.numbers_rows(names);
    if (!is_numbers && facts[names].heading != Heading::unknown) return names;
    for (std::size_t c = names + 1; c < facts.size(); ++c) {
        if (facts[c].is_ignored || facts[c].is_design || facts[c].is_sample) continue;
        const bool is_headed = heads_genes(table.headings[c]);
        if (is_numbers && facts[c].content == Content::text && (is_headed || could_be_names(table.sample(c)))) return c;
        if (!is_headed || is_numbers) continue;
        const auto distinct = [&](std::size_t column) { return count_distinct(table.sample(column, table.rows)); };
        return distinct(c) > distinct(names) ? c : names;
    }
    return names;
}

/// What the sample table does not name is never read, so that it cannot stop the run or sway how the rest is read.
void skip_unlisted(Layout& layout, const std::vector<bool>& is_listed, const std::string& origin,
                   const SampleTable& samples) {
    Cells unlisted;
    for (std::size_t c = 0; c < is_listed.size(); ++c) {
        if (layout.roles[c] == Role::value && !is_listed[c]) unlisted.push_back(layout.headings[c]);
    }
    if (unlisted.empty() || 2 * unlisted.size() > std::ranges::count(layout.roles, Role::value)) return;
    for (std::size_t c = 0; c < is_listed.size(); ++c) {
        if (layout.roles[c] == Role::value && !is_listed[c]) layout.roles[c] = Role::unlisted;
    }
    layout.unlisted_note = unlisted_note(samples.origin, origin, unlisted);
}

Role role_among_samples(const ColumnFacts& column) {
    if (column.is_ignored) return Role::annotation;
    if (column.is_sample) return Role::value;
    return column.content != Content::text && column.heading == Heading::unknown ? Role::value : Role::skipped;
}

Role role_among_genes(const ColumnFacts& column) {
    const bool is_gene = column.content != Content::text && !column.is_design && column.heading == Heading::unknown;
    return is_gene && !column.is_ignored ? Role::value : Role::annotation;
}

/// Numbers describe the samples where they stand among the leading columns of text, or are the samples' own names.
void mark_sample_columns(Layout& layout, const std::vector<ColumnFacts>& columns, const std::vector<Cells>& rows,
                         const LayoutHints& hints) {
    constexpr std::size_t most_leading = 100, fewest_rows = 8;
    const std::size_t leading = std::min(most_leading, columns.size() / 3);
    for (std::size_t c = 0; c < std::min(most_leading, columns.size()) && rows.size() >= fewest_rows; ++c) {
        if (hints.count_samples(column_of(rows, c)) == rows.size()) layout.roles[c] = Role::annotation;
    }
    for (std::size_t c = leading; c-- > 0;) {
        if (columns[c].content != Content::text) continue;
        std::fill_n(layout.roles.begin(), c, Role::annotation);
        return;
    }
}

/// Numbers in front of the names are identifiers or ranks, unless the names come after most of the values.
void set_name_column(Layout& layout, std::size_t names, const std::vector<ColumnFacts>& columns, Role leading) {
    const auto name = layout.roles.begin() + names;
    const bool names_lead =
        std::count(layout.roles.begin(), name, Role::value) < std::count(name + 1, layout.roles.end(), Role::value);
    for (std::size_t c = 0; names_lead && c < names; ++c) {
        if (layout.roles[c] == Role::value && !columns[c].is_sample) layout.roles[c] = leading;
    }
    *name = Role::name;
}

/// Columns without a heading get their number if the whole header is absent, and must otherwise hold no numbers.
void name_headless_columns(Layout& layout, const TextTable& table, const std::vector<ColumnFacts>& columns) {
    const bool has_header = filled_width(layout.headings) > 0;
    const std::size_t names = std::ranges::find(layout.roles, Role::name) - layout.roles.begin();
    for (std::size_t c = 0; c < columns.size(); ++c) {
        const bool is_row_numbers = c < names && has_header;
        if (!layout.headings[c].empty() || c == names || columns[c].content != Content::numbers || is_row_numbers)
            continue;
        if (has_header) {
            refuse("{}: column {} has numbers but no name in the header. Name it, or remove it.",
                   table.place(layout.rows[0]), c + 1);
        }
        layout.headings[c] = fmt::format("column {}", c + 1);
        layout.roles[c] = Role::value;
    }
    if (!has_header) layout.remarks.emplace_back("there is no header, so the columns are named by their numbers");
}

}  // namespace

void choose_gene_columns(Layout& layout, const std::vector<Cells>& rows) {
    const std::size_t names = std::ranges::find(layout.roles, Role::name) - layout.roles.begin();
    if (names == layout.roles.size()) return;
    const Cells identifiers = column_of(rows, names);
    for (std::size_t c = 0; c < layout.roles.size(); ++c) {
        if (layout.roles[c] == Role::skipped && std::ranges::any_of(column_of(rows, c), is_gene_type))
            layout.roles[c] = Role::annotation;
    }
    std::optional<std::size_t> best;
    for (std::size_t c = 0; c < layout.roles.size(); ++c) {
        if (layout.roles[c] != Role::skipped || content_of_column(rows, c) != Content::text) continue;
        const Heading heading = kind_of_heading(layout.headings[c]);
        const Cells cells = column_of(rows, c);
        if (cells == identifiers || heading == Heading::gene_property) continue;
        // "Gene name" is a symbol in some tables and a long description in others.
        const bool is_symbol = heading == Heading::gene_symbol &&
                               (could_be_names(cells) || lower_case(layout.headings[c]).ends_with("symbol"));
        if (is_symbol || (c == names + 1 && could_be_names(cells))) best = c;
        if (is_symbol) break;
    }
    if (best && kind_of_heading(layout.headings[names]) != Heading::gene_symbol) layout.roles[*best] = Role::alias;
}

void assign_roles(Layout& layout, const TextTable& table, const LayoutHints& hints) {
    const std::vector<Cells> rows = sample_rows(table, layout.rows);
    const Options& options = hints.options();
    const std::vector<bool> is_listed = listed_samples(hints.samples(), layout.headings, options);
    std::vector<ColumnFacts> columns;
    for (const std::string& heading : layout.headings) {
        const std::size_t c = columns.size();
        columns.push_back({kind_of_heading(heading), content_of_column(rows, c), hints.is_design_column(heading),
                           is_listed[c] || hints.is_sample(heading), is_among(heading, options.ignore)});
    }
    const std::size_t sample_headings = std::ranges::count(columns, true, &ColumnFacts::is_sample);
    const bool headings_are_samples =
        options.orientation == "auto" ? 2 * sample_headings >= columns.size() : options.orientation == "genes";
    NameColumn names = find_name_column(columns, rows, hints, headings_are_samples);
    const bool rows_match_better = names.samples * columns.size() > sample_headings * rows.size();
    const bool carries_design = sample_headings == 0 && std::ranges::any_of(columns, &ColumnFacts::is_design);
    const bool rows_are_samples =
        !headings_are_samples && (options.orientation == "samples" || rows_match_better || carries_design);

    std::ranges::transform(columns, std::back_inserter(layout.roles),
                           rows_are_samples ? role_among_genes : role_among_samples);
    layout.rows_are_samples = rows_are_samples;
    if (rows_are_samples) mark_sample_columns(layout, columns, rows, hints);
    if (names.column && !rows_are_samples)
        names.column = prefer_gene_heading(*names.column, columns, columns_of(table, layout.headings, layout.rows));
    if (names.column) {
        set_name_column(layout, *names.column, columns, rows_are_samples ? Role::annotation : Role::skipped);
    } else if (rows_are_samples) {
        layout.remarks.emplace_back("the rows have no names, so they are numbered");
    } else {
        refuse("{} has no column of gene or sample names. Put the names in its first column.", table.origin);
    }
    name_headless_columns(layout, table, columns);
    if (rows_are_samples) return;
    choose_gene_columns(layout, rows);
    if (hints.samples() != nullptr) skip_unlisted(layout, is_listed, table.origin, *hints.samples());
}

}  // namespace rewired
