#include <algorithm>
#include <iterator>
#include <optional>
#include <unordered_set>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "io/text/cells.hpp"
#include "io/text/layout.hpp"
#include "io/text/vocabulary.hpp"

namespace rewired {
namespace {

/// Whether most cells are single words that differ from each other.
bool could_be_names(const Cells& cells) {
    std::unordered_set<std::string_view> words;
    for (const std::string& cell : cells) {
        if (!cell.empty() && cell.find_first_of(" ;") == std::string::npos) words.insert(cell);
    }
    return 2 * words.size() > cells.size();
}

struct ColumnFacts {
    Heading heading;
    Content content;
    bool is_design;
    bool is_sample;
};

/// How well a column would name the rows, from worst to best.
enum class Merit : std::uint8_t { none, any_text, numbers, distinct_words, first_or_declared };

Merit name_merit(const ColumnFacts& column, const Cells& cells, bool is_first) {
    if (column.content == Content::nothing || column.is_design || column.heading == Heading::gene_property)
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

Role role_among_samples(const ColumnFacts& column) {
    if (column.is_sample) return Role::value;
    return column.content != Content::text && column.heading == Heading::unknown ? Role::value : Role::skipped;
}

Role role_among_genes(const ColumnFacts& column) {
    const bool is_gene = column.content != Content::text && !column.is_design && column.heading == Heading::unknown;
    return is_gene ? Role::value : Role::annotation;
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

void choose_alias(Layout& layout, const std::vector<Cells>& rows) {
    const std::size_t names = std::ranges::find(layout.roles, Role::name) - layout.roles.begin();
    if (names == layout.roles.size()) return;
    const Cells identifiers = column_of(rows, names);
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
    std::vector<ColumnFacts> columns;
    for (const std::string& heading : layout.headings) {
        const Content content = content_of_column(rows, columns.size());
        columns.push_back(
            {kind_of_heading(heading), content, hints.is_design_column(heading), hints.is_sample(heading)});
    }
    const std::size_t sample_headings = std::ranges::count(columns, true, &ColumnFacts::is_sample);
    const bool headings_are_samples =
        hints.orientation() == "auto" ? 2 * sample_headings >= columns.size() : hints.orientation() == "genes";
    const NameColumn names = find_name_column(columns, rows, hints, headings_are_samples);
    const bool rows_match_better = names.samples * columns.size() > sample_headings * rows.size();
    const bool carries_design = sample_headings == 0 && std::ranges::any_of(columns, &ColumnFacts::is_design);
    const bool rows_are_samples =
        !headings_are_samples && (hints.orientation() == "samples" || rows_match_better || carries_design);

    std::ranges::transform(columns, std::back_inserter(layout.roles),
                           rows_are_samples ? role_among_genes : role_among_samples);
    if (names.column) {
        set_name_column(layout, *names.column, columns, rows_are_samples ? Role::annotation : Role::skipped);
    } else if (rows_are_samples) {
        layout.remarks.emplace_back("the rows have no names, so they are numbered");
    } else {
        refuse("{} has no column of gene or sample names. Put the names in its first column.", table.origin);
    }
    name_headless_columns(layout, table, columns);
    if (!rows_are_samples) choose_alias(layout, rows);
}

}  // namespace rewired
