#include "io/samples/sample_table.hpp"

#include <algorithm>
#include <span>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "io/limits.hpp"
#include "io/text/row_sample.hpp"
#include "io/text/vocabulary.hpp"

namespace rewired {
namespace {

/// Whether the row starts with the heading of the groups and goes on with groups, which repeat as headings do not.
bool is_row_of_groups(Cells row, const Options& options) {
    std::erase(row, "");
    return row.size() > 3 && is_among(row[0], {options.group}) && 4 * count_distinct(row) <= 3 * row.size();
}

/// The first row that is about as full as the others, or a later one that names the column of groups.
std::size_t find_sample_header(const TextTable& table, const Options& options) {
    constexpr std::size_t most_rows = 50;
    std::vector<std::size_t> records, filled, naming_group;
    for (std::size_t record = 0; record < table.records.size() && records.size() < most_rows; ++record) {
        const Cells cells = table.cells(record);
        // cBioPortal has several lines of comments above its header, while QIIME's header is itself a comment.
        const bool is_last_comment =
            records.empty() && record + 1 < table.records.size() && !table.is_comment(record + 1);
        const bool names_group = is_among(options.group, cells) && !is_row_of_groups(cells, options);
        const bool is_commented_header =
            is_last_comment && names_group && !is_among(options.group, table.cells(record + 1));
        if (table.is_comment(record) && !is_commented_header) continue;
        if (names_group) naming_group.push_back(record);
        records.push_back(record);
        filled.push_back(cells.size() - std::ranges::count(cells, ""));
    }
    // A word that recurs is a group rather than a heading.
    if (naming_group.size() == 1) return naming_group[0];
    const std::size_t usual = commonest(filled);
    for (std::size_t k = 0; k < records.size(); ++k) {
        if (filled[k] + 1 >= usual) return records[k];
    }
    return table.records.size();
}

}  // namespace

SampleTable read_sample_table(const TextTable& table, const Options& options) {
    const std::size_t header = find_sample_header(table, options);
    if (header >= table.records.size()) return {table.origin};
    std::vector<Cells> rows;
    std::vector<std::size_t> records, widths;
    for (std::size_t record = header + 1; record < table.records.size(); ++record) {
        if (table.is_comment(record)) continue;
        records.push_back(record);
        widths.push_back(filled_width(rows.emplace_back(table.cells(record))));
    }
    SampleTable samples{table.origin, table.cells(header)};
    Cells& names = samples.column_names;
    // R's write.table has no heading for the row names.
    const bool lacks_last_heading = names.back().empty() && kind_of_heading(names[0]) != Heading::unknown;
    if (commonest(widths) == filled_width(names) + 1 && !names[0].empty() && !lacks_last_heading)
        names.insert(names.begin(), "");
    check_memory(table.origin, 1.0 * sizeof(std::string) * rows.size() * names.size());
    samples.columns.resize(names.size(), Cells(rows.size()));
    for (std::size_t row = 0; row < rows.size(); ++row) {
        if (widths[row] > names.size()) {
            refuse("{} has {} where the header has {}. Name every column, and quote text that holds the delimiter.",
                   table.place(records[row]), count_of(widths[row], "cell"), names.size());
        }
        for (std::size_t column = 0; column < widths[row]; ++column)
            samples.columns[column][row] = std::move(rows[row][column]);
    }
    const auto has_groups = [&](const Cells& row) { return is_row_of_groups(row, options); };
    const bool is_turned = has_groups(table.cells(header)) ||
                           std::ranges::any_of(std::span(records).first(std::min<std::size_t>(records.size(), 100)),
                                               [&](std::size_t record) { return has_groups(table.cells(record)); });
    const bool names_group = is_among(options.group, names) && !has_groups(names);
    return is_turned && !names_group ? turned(samples) : samples;
}

SampleTable turned(const SampleTable& table) {
    if (table.columns.empty()) return table;
    SampleTable result{
        table.origin, {table.column_names[0]}, {{table.column_names.begin() + 1, table.column_names.end()}}};
    for (std::size_t row = 0; row < table.columns[0].size(); ++row) {
        result.column_names.push_back(table.columns[0][row]);
        Cells& cells = result.columns.emplace_back();
        for (std::size_t c = 1; c < table.columns.size(); ++c) cells.push_back(table.columns[c][row]);
    }
    return result;
}

}  // namespace rewired
