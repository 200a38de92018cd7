#include "io/text/layout.hpp"

#include <algorithm>
#include <optional>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "io/text/cells.hpp"
#include "io/text/vocabulary.hpp"

namespace rewired {
namespace {

constexpr std::size_t most_header_rows = 100;

/// What the lower part of a table, which is data, says about its columns.
struct Body {
    std::vector<Cells> rows;
    std::vector<std::size_t> numeric_columns;
    std::size_t width = 0;
};

Body survey_body(const TextTable& table, std::vector<std::size_t> records) {
    records.erase(records.begin(), records.begin() + std::min(records.size() / 3, most_header_rows));
    Body body{sample_rows(table, records)};
    std::erase_if(body.rows, [](const Cells& row) { return filled_width(row) < 2; });
    std::vector<std::size_t> widths(body.rows.size());
    std::ranges::transform(body.rows, widths.begin(), std::ranges::size);
    const std::size_t usual = commonest(widths);
    for (const Cells& row : body.rows) body.width = std::max(body.width, row.size() == usual ? filled_width(row) : 0);
    for (std::size_t column = 0; column < body.width; ++column) {
        if (holds_numbers(body.rows, column)) body.numeric_columns.push_back(column);
    }
    return body;
}

/// The cells of a row in the numeric columns, without the missing ones.
struct RowContent {
    Cells numbers;
    Cells words;
};

RowContent row_content(const Cells& row, const Body& body) {
    RowContent content;
    for (const std::size_t column : body.numeric_columns) {
        if (column >= row.size() || is_missing_value(row[column])) continue;
        (resembles_number(row[column]) ? content.numbers : content.words).push_back(row[column]);
    }
    return content;
}

/// Whether a row of mostly numbers names the columns, as Entrez identifiers and numbered samples do.
bool numbers_are_names(const Cells& row, const Body& body, const LayoutHints& hints) {
    if (row.size() + 1 == body.width || kind_of_heading(row[0]) != Heading::unknown) return true;
    const auto [numbers, words] = row_content(row, body);
    if (count_distinct(numbers) < numbers.size()) return false;
    if (!words.empty() || 2 * hints.count_samples(numbers) > numbers.size()) return true;
    if (!hints.is_sample(row[0]) && 2 * hints.count_samples(column_of(body.rows, 0)) > body.rows.size()) return true;
    const auto is_whole = [&](const Cells& cells) {
        return std::ranges::all_of(row_content(cells, body).numbers, is_digits);
    };
    return is_whole(row) && ((numbers.size() > 3 && counts_rows(numbers)) || std::ranges::none_of(body.rows, is_whole));
}

/// The rows above the data, as places in the list of records. Those that are not listed are titles.
struct Preamble {
    std::optional<std::size_t> header;
    std::vector<std::size_t> annotations;
    std::size_t size = 0;
};

/// The header is the row with the most different names above the numeric columns. Other rows that fill those columns
/// with words, such as a row of groups, describe the samples.
Preamble find_preamble(const TextTable& table, const std::vector<std::size_t>& records, const Body& body,
                       const LayoutHints& hints) {
    Preamble preamble;
    const std::size_t columns = body.numeric_columns.size();
    std::size_t most_names = 0;
    for (std::size_t k = 0; k < std::min(records.size(), most_header_rows); ++k) {
        const Cells row = table.cells(records[k]);
        const auto [numbers, words] = row_content(row, body);
        const bool is_full = 2 * (numbers.size() + words.size()) > columns;
        const bool is_words = words.size() > numbers.size() && 2 * words.size() >= columns;
        const bool is_sentence =
            is_words && table.delimiter == ' ' && row.size() != body.width && row.size() + 1 != body.width;
        if ((!is_full && !is_words) || is_sentence) continue;
        std::size_t names = count_distinct(words);
        if (!is_words && !hints.is_design_column(row[0]) && kind_of_heading(row[0]) != Heading::sample_property) {
            if (2 * most_names >= columns || !numbers_are_names(row, body, hints)) {
                if (!preamble.header) preamble.size = k;
                break;
            }
            names = columns;
        }
        if (names > most_names) std::tie(preamble.header, most_names) = std::pair(k, names);
        preamble.annotations.push_back(k);
        preamble.size = k + 1;
    }
    std::erase(preamble.annotations, preamble.header);
    return preamble;
}

/// Some programs write the header as a comment.
Cells commented_header(const TextTable& table, std::size_t first_row, const Body& body) {
    if (first_row == 0 || !table.is_comment(first_row - 1)) return {};
    const std::string_view line = table.records[first_row - 1].text.substr(1);
    Cells headings = split_cells(line, table.delimiter);
    std::ranges::transform(headings, headings.begin(), as_name);
    return filled_width(headings) == body.width ? headings : Cells{};
}

/// R's write.table has no heading for the row names. A header that starts with "gene" above the only column of names
/// lacks its last name instead.
bool lacks_first_heading(const Cells& headings, const Body& body) {
    if (headings.size() + 1 != body.width || body.numeric_columns.back() != headings.size()) return false;
    const Heading first = kind_of_heading(headings[0]);
    const bool heads_numbers =
        first == Heading::unknown || first == Heading::gene_property || first == Heading::sample_property;
    return heads_numbers || (first != Heading::unnamed && !holds_numbers(body.rows, 1));
}

void fit_headings(Layout& layout, const Body& body) {
    Cells& headings = layout.headings;
    headings.resize(filled_width(headings));
    if (!headings.empty() && lacks_first_heading(headings, body)) {
        headings.insert(headings.begin(), "");
        layout.remarks.emplace_back("the header has no cell above the row names");
    }
    if (headings.size() < body.width) headings.resize(body.width);
}

bool is_footnote(const Cells& row) {
    return filled_width(row) == 1 && row[0].find_first_of(" `*") != std::string::npos;
}

void drop_closing_rows(Layout& layout, const TextTable& table) {
    for (; !layout.rows.empty(); layout.rows.pop_back()) {
        const Cells row = table.cells(layout.rows.back());
        const auto first = std::ranges::find_if_not(row, &std::string::empty);
        if (first == row.end()) continue;
        if (!is_footnote(row) && !is_total(*first)) return;
        if (layout.remarks.size() < 5)
            layout.remarks.push_back(fmt::format("left out the closing row {}", shown(*first)));
    }
}

}  // namespace

Layout find_layout(const TextTable& table, const LayoutHints& hints) {
    std::vector<std::size_t> records;
    for (std::size_t record = 0; record < table.records.size(); ++record) {
        if (!table.is_comment(record)) records.push_back(record);
    }
    const Body body = survey_body(table, records);
    if (body.numeric_columns.empty()) {
        refuse(
            "{} has no column of numbers. Give a table with a header, a row for each gene and a column for each "
            "sample, separated by tabs, commas, semicolons or spaces.",
            table.origin);
    }
    const Preamble preamble = find_preamble(table, records, body, hints);
    Layout layout{.rows = {records.begin() + preamble.size, records.end()}};
    for (const std::size_t k : preamble.annotations) layout.annotation_rows.push_back(records[k]);
    const std::size_t titles = preamble.size - preamble.annotations.size() - (preamble.header ? 1 : 0);
    const std::size_t comments = layout.rows.empty() ? 0 : layout.rows.back() - layout.rows[0] + 1 - layout.rows.size();
    if (titles > 0) layout.remarks.push_back(fmt::format("left out {} above the data", count_of(titles, "title row")));
    if (comments > 0)
        layout.remarks.push_back(fmt::format("left out {} among the data", count_of(comments, "# comment")));
    drop_closing_rows(layout, table);
    // Below several header rows, pandas gives the heading of the row names a row of its own.
    if (!preamble.annotations.empty() && !layout.rows.empty() && filled_width(table.cells(layout.rows[0])) == 1)
        layout.rows.erase(layout.rows.begin());
    if (layout.rows.empty()) refuse("{} has a header but no rows of numbers. Export it again.", table.origin);

    layout.headings =
        preamble.header ? table.cells(records[*preamble.header]) : commented_header(table, layout.rows[0], body);
    layout.header = preamble.header ? records[*preamble.header] : 0;
    fit_headings(layout, body);
    return layout;
}

}  // namespace rewired
