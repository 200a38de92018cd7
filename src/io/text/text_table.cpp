#include "io/text/text_table.hpp"

#include <algorithm>
#include <map>

#include "base/fail.hpp"
#include "io/limits.hpp"
#include "io/text/cells.hpp"

namespace rewired {
namespace {

/// How well a delimiter cuts some lines. Both counts are 0 if most of the text does not have it.
struct Fit {
    std::size_t numbers = 0;
    std::size_t equally_wide_lines = 0;

    auto operator<=>(const Fit&) const = default;
};

Fit fit_of(const std::vector<Record>& lines, char delimiter) {
    std::vector<std::size_t> widths;
    std::size_t numbers = 0;
    std::int64_t byte_balance = 0;
    for (const Record& line : lines) {
        std::size_t width = 0;
        bool cuts_quotes = false, is_open = false;
        for (CellCursor cursor(line.text, delimiter); !cursor.done(); ++width) {
            const std::string_view cell = cursor.next();
            if (delimiter != '\t' && !cursor.was_quoted()) {
                cuts_quotes |= cell.starts_with('"') || (is_open && cell.ends_with('"'));
                is_open |= !cell.ends_with('"') && std::ranges::count(cell, '"') % 2 == 1;
            }
            numbers += as_number(cell) || as_number(cell, ',') ? 1 : 0;
        }
        const bool is_cut = width > 1 && !cuts_quotes;
        if (is_cut) widths.push_back(width);
        byte_balance += is_cut ? std::ssize(line.text) : -std::ssize(line.text);
    }
    if (2 * widths.size() <= lines.size() && (byte_balance <= 0 || widths.size() < 2)) return {};
    return {numbers, static_cast<std::size_t>(std::ranges::count(widths, commonest(widths)))};
}

char find_delimiter(std::string_view text) {
    std::vector<Record> lines = split_records(text.substr(0, 1 << 20), '\t', 200);
    std::erase_if(lines, [](const Record& line) { return line.text.starts_with('#'); });
    if (fit_of(lines, '\t') > Fit{}) return '\t';
    const Fit semicolon = fit_of(lines, ';'), comma = fit_of(lines, ',');
    if (std::max(semicolon, comma) > Fit{}) return semicolon >= comma ? ';' : ',';
    return fit_of(lines, ' ') > Fit{} ? ' ' : '\t';
}

}  // namespace

Cells TextTable::cells(std::size_t record) const {
    Cells names;
    for (CellCursor cursor(records[record].text, delimiter); !cursor.done();) {
        names.push_back(as_name(cursor.next()));
        check_shape(origin, 0, std::ssize(names) - 1);
    }
    return names;
}

std::string TextTable::place(std::size_t record) const {
    return fmt::format("{}, {} {}", origin, record_noun, records[record].line);
}

bool TextTable::is_comment(std::size_t record) const {
    const std::string_view line = records[record].text;
    // Samples are sometimes called #1 and #2, and a failed look-up leaves #N/A for a name.
    return line.starts_with('#') && !is_digits(line.substr(1, 1)) && !line.starts_with("#N/A");
}

TextTable cut_into_rows(std::string origin, const Bytes& text, char delimiter) {
    constexpr std::int64_t header_allowance = 1000;
    TextTable table{std::move(origin), text, delimiter};
    table.records = split_records(text.view, delimiter, most_names + header_allowance + 1);
    check_shape(table.origin, std::ssize(table.records) - header_allowance, 0);
    for (std::size_t record = 0; record < table.records.size(); ++record) {
        if (std::ssize(table.records[record].text) <= longest_line) continue;
        refuse("{} is longer than the limit of {} MiB. Check that the file has line ends.", table.place(record),
               longest_line >> 20);
    }
    return table;
}

TextTable cut_into_rows(std::string origin, const Bytes& text) {
    const std::string_view view = text.view;
    const bool names_delimiter = view.starts_with("sep=") && view.find_first_of("\r\n") == 5;  // Excel's hint.
    TextTable table = cut_into_rows(std::move(origin), text, names_delimiter ? view[4] : find_delimiter(view));
    if (names_delimiter) table.records.erase(table.records.begin());
    return table;
}

std::size_t filled_width(const Cells& cells) {
    std::size_t width = cells.size();
    while (width > 0 && cells[width - 1].empty()) --width;
    return width;
}

std::size_t commonest(const std::vector<std::size_t>& sizes) {
    std::map<std::size_t, std::size_t> counts;
    std::pair<std::size_t, std::size_t> best;
    for (const std::size_t size : sizes) best = std::max(best, {++counts[size], size});
    return best.second;
}

}  // namespace rewired
