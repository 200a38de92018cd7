#include "io/text/number_rows.hpp"

#include <fast_float/fast_float.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "io/limits.hpp"
#include "io/matrix_shape.hpp"
#include "io/text/cells.hpp"
#include "io/text/number_format.hpp"
#include "io/text/short_counts.hpp"
#include "io/text/short_decimal.hpp"
#include "io/text/vocabulary.hpp"

namespace rewired {
namespace {

/// Reads rows into a matrix whose lists already have their size. Different rows may be read at once.
class RowReader {
public:
    RowReader(const TextTable& table, const Layout& layout, char decimal_mark, GivenMatrix& matrix)
        : table_(table),
          layout_(layout),
          decimal_mark_(decimal_mark),
          matrix_(matrix),
          values_from_(layout.roles.size()) {
        if (decimal_mark == table.delimiter) return;  // Then the numbers are in quotes.
        for (std::size_t column = layout.roles.size() - 1; column-- > 0;) {
            if (layout.roles[column] == Role::value) values_from_[column] = values_from_[column + 1] + 1;
        }
    }

    void read(std::size_t row, double* values) const {
        CellCursor cursor(table_.records[layout_.rows[row]].text, table_.delimiter);
        auto annotation = matrix_.row_annotations.columns.begin();
        for (std::size_t column = 0; column < layout_.roles.size(); ++column) {
            const std::size_t plain = read_plain_values(cursor, values, values_from_[column]);
            values += plain;
            column += plain;
            if (cursor.done()) refuse_ragged(row);
            switch (layout_.roles[column]) {
                case Role::value:
                    *values++ = value_of(trimmed(cursor.next()), row, column);
                    break;
                case Role::name:
                    matrix_.cells.genes[row] = as_name(cursor.next());
                    break;
                case Role::alias:
                    matrix_.cells.aliases[row] = as_name(cursor.next());
                    break;
                case Role::annotation:
                    (*annotation++)[row] = as_name(cursor.next());
                    break;
                case Role::skipped:
                case Role::unlisted:
                    cursor.next();
                    break;
            }
        }
        while (!cursor.done()) {
            if (!cursor.next().empty()) refuse_ragged(row);
        }
    }

    /// Lets go of the text of these rows.
    void release(std::size_t begin, std::size_t end) const {
        const std::string_view first = table_.records[layout_.rows[begin]].text,
                               last = table_.records[layout_.rows[end - 1]].text;
        const std::string_view text = table_.text.view;
        table_.text.release(text.substr(first.data() - text.data(), last.data() - first.data() + last.size()));
    }

    /// As in "counts.tsv, line 7 (TP53)".
    [[nodiscard]] std::string place(std::size_t row) const {
        const Cells cells = table_.cells(layout_.rows[row]);
        const std::size_t names = std::ranges::find(layout_.roles, Role::name) - layout_.roles.begin();
        const bool is_named = names < std::min(cells.size(), layout_.roles.size());
        return table_.place(layout_.rows[row]) + (is_named ? " (" + shown(cells[names]) + ")" : "");
    }

    [[noreturn]] void refuse_ragged(std::size_t row) const {
        const std::size_t cells = table_.cells(layout_.rows[row]).size();
        const bool is_last = layout_.rows[row] + 1 == table_.records.size() && cells < layout_.roles.size();
        refuse("{} has {} where the table has {}. {}", place(row), count_of(cells, "cell"),
               count_of(layout_.roles.size(), "column"),
               is_last
                   ? "The file may have been cut short: copy it again."
                   : "Give every row a cell in each column (NA if missing), and quote names that hold the delimiter.");
    }

private:
    /// The hot loop: reads up to `most` cells while each is a bare, finite number before a delimiter.
    std::size_t read_plain_values(CellCursor& cursor, double* values, std::size_t most) const {
        const char delimiter = table_.delimiter, decimal_mark = decimal_mark_;
        const fast_float::parse_options format(fast_float::chars_format::general, decimal_mark);
        const char *const start = cursor.rest().data(), *const end = start + cursor.rest().size();
        const char* at = start;
        std::size_t count = read_short_counts(at, end, delimiter, values, most);
        // After a long number, the next is most likely long too.
        for (bool was_long = false; count < most; ++count) {
            const char* stop =
                was_long ? at : at + read_short_decimal({at, end}, delimiter, decimal_mark, values[count]);
            if (stop == at) {
                // The sign is taken apart, since a branch on it could not be predicted.
                const int negative = at < end && *at == '-' ? 1 : 0;
                const char* const digits = at + negative;
                stop = fast_float::from_chars_advanced(digits, end, values[count], format).ptr;
                if (stop == digits || stop == end || *stop != delimiter || *digits == '-' ||
                    !std::isfinite(values[count]))
                    break;
                values[count] *= 1 - 2 * negative;
                was_long = stop - at > 12;
            }
            at = stop + 1;
        }
        if (count > 0) cursor.pass(at - start - 1);
        return count;
    }

    [[nodiscard]] double value_of(std::string_view cell, std::size_t row, std::size_t column) const {
        if (const std::optional<double> value = cell_value(cell, decimal_mark_)) return *value;
        refuse_cell(fmt::format("{}, column {}", place(row), shown(layout_.headings[column])), cell, decimal_mark_);
    }

    const TextTable& table_;
    const Layout& layout_;
    char decimal_mark_;
    GivenMatrix& matrix_;
    /// For each column, how many columns of values follow in a row from it. The last column is never counted.
    std::vector<std::size_t> values_from_;
};

std::size_t rows_per_block(const Expression& cells) {
    return std::max<std::size_t>(1, (1 << 18) / cells.samples.size());
}

void read_dense_rows(const RowReader& reader, Expression& cells) {
    allocate_values(cells, cells.genes.size() * cells.samples.size());
    parallel_blocks(cells.genes.size(), rows_per_block(cells), [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row) reader.read(row, &cells.values[row * cells.samples.size()]);
        reader.release(begin, end);
    });
}

void read_sparse_rows(const RowReader& reader, Expression& cells) {
    const std::size_t block = rows_per_block(cells);
    std::vector<std::vector<StoredCell>> entries(cells.genes.size() / block + 1);
    parallel_blocks(cells.genes.size(), block, [&](std::size_t begin, std::size_t end) {
        std::vector<double> values(cells.samples.size());
        std::vector<std::int32_t> stored(values.size());
        std::vector<StoredCell>& found = entries[begin / block];
        for (auto row = static_cast<std::int32_t>(begin); row < end; ++row) {
            reader.read(row, values.data());
            std::size_t count = 0;
            for (std::int32_t column = 0; column < values.size(); ++column) {
                stored[count] = column;  // Without a branch, which could not be predicted.
                count += values[column] != 0 ? 1 : 0;
            }
            for (const std::int32_t column : std::span(stored).first(count))
                found.push_back({row, column, values[column]});
        }
        found.shrink_to_fit();
        reader.release(begin, end);
    });
    store_entries(cells, std::move(entries));
}

Cells with_role(const Cells& cells, const Layout& layout, Role role) {
    Cells chosen;
    for (std::size_t column = 0; column < layout.roles.size(); ++column) {
        if (layout.roles[column] == role) chosen.push_back(column < cells.size() ? cells[column] : "");
    }
    return chosen;
}

void drop_read_summaries(const TextTable& table, Layout& layout) {
    Cells dropped;
    std::erase_if(layout.rows, [&](std::size_t record) {
        CellCursor cursor(table.records[record].text, table.delimiter);
        const std::string_view name = cursor.next();
        if (!is_read_summary(name)) return false;
        dropped.emplace_back(name);
        return true;
    });
    if (!dropped.empty()) layout.remarks.push_back(fmt::format("left out the read summary {}", examples(dropped)));
}

/// A stray quote can join many rows into one that has the right number of cells.
void check_rows(const TextTable& table, const Layout& layout, const RowReader& reader) {
    for (std::size_t row = 0; row < layout.rows.size(); ++row) {
        const std::size_t record = layout.rows[row];
        const std::string_view text = table.records[record].text;
        if (text.size() + 1 < layout.roles.size()) reader.refuse_ragged(row);
        const bool is_one_line =
            record + 1 < table.records.size() && table.records[record + 1].line == table.records[record].line + 1;
        const std::size_t line_end = is_one_line ? std::string_view::npos : text.find('\n');
        if (line_end != std::string_view::npos &&
            std::ranges::count(text.substr(0, line_end), table.delimiter) + 1 >= layout.roles.size()) {
            refuse("{} opens a quote that runs on into the next lines. Remove it, or close it.", table.place(record));
        }
    }
}

GivenMatrix unfilled_matrix(const TextTable& table, const Layout& layout) {
    GivenMatrix matrix{.cells = {.origin = table.origin, .samples = with_role(layout.headings, layout, Role::value)}};
    const std::size_t rows = layout.rows.size();
    if (rows == 0 || matrix.cells.samples.empty()) {
        refuse("{} has names but no numbers. Give a table with a row for each gene and a column for each sample.",
               table.origin);
    }
    check_shape(table.origin, rows, matrix.cells.samples.size());
    matrix.cells.genes.resize(rows);
    if (std::ranges::count(layout.roles, Role::name) == 0) {
        for (std::size_t row = 0; row < rows; ++row) matrix.cells.genes[row] = fmt::format("row {}", row + 1);
    }
    if (std::ranges::count(layout.roles, Role::alias) > 0) matrix.cells.aliases.resize(rows);
    matrix.row_annotations = {table.origin, with_role(layout.headings, layout, Role::annotation)};
    check_memory(table.origin, 1.0 * sizeof(std::string) * rows * matrix.row_annotations.column_names.size());
    matrix.row_annotations.columns.resize(matrix.row_annotations.column_names.size(), Cells(rows));
    matrix.column_annotations.origin = table.origin;
    for (const std::size_t record : layout.annotation_rows) {
        Cells cells = table.cells(record);
        if (cells.size() + 1 == layout.roles.size()) cells.insert(cells.begin(), "");
        const Cells label = with_role(cells, layout, Role::name);
        const bool is_labelled = !label.empty() && !label[0].empty();
        matrix.column_annotations.column_names.push_back(
            is_labelled ? label[0] : fmt::format("{} {}", table.record_noun, table.records[record].line));
        matrix.column_annotations.columns.push_back(with_role(cells, layout, Role::value));
    }
    return matrix;
}

void log_remarks(const TextTable& table, Layout& layout, const GivenMatrix& matrix, ReadingLog& log) {
    Cells labels = matrix.column_annotations.column_names;
    Cells skipped = with_role(layout.headings, layout, Role::skipped);
    std::ranges::copy(matrix.row_annotations.column_names,
                      std::back_inserter(layout.rows_are_samples ? labels : skipped));
    std::erase(labels, "");
    if (!labels.empty()) layout.remarks.push_back(fmt::format("took {} to describe the samples", examples(labels, 8)));
    std::erase(skipped, "");
    if (!skipped.empty()) layout.remarks.push_back(fmt::format("left out the annotation {}", examples(skipped, 8)));
    const Cells alias = with_role(layout.headings, layout, Role::alias);
    if (!alias.empty() && !alias[0].empty())
        layout.remarks.push_back(fmt::format("gene symbols come from {}", shown(alias[0])));
    if (!layout.remarks.empty())
        log.notes.push_back(fmt::format("{}: {}.", table.origin, fmt::join(layout.remarks, "; ")));
    if (!layout.unlisted_note.empty()) log.notes.push_back(layout.unlisted_note);
}

}  // namespace

GivenMatrix read_number_rows(const TextTable& table, Layout layout, ReadingLog& log) {
    drop_read_summaries(table, layout);
    Cells values;
    for (const Cells& row : sample_rows(table, layout.rows))
        std::ranges::move(with_role(row, layout, Role::value), std::back_inserter(values));
    const NumberFormat format = find_number_format(values, table.delimiter, table.origin);
    GivenMatrix matrix = unfilled_matrix(table, layout);
    const RowReader reader(table, layout, format.decimal_mark, matrix);
    check_rows(table, layout, reader);
    table.text.release(table.text.view);
    const bool is_large = matrix.cells.genes.size() * matrix.cells.samples.size() >= 1'000'000;
    if (is_large && format.share_of_zeros >= 0.8) {
        read_sparse_rows(reader, matrix.cells);
    } else {
        read_dense_rows(reader, matrix.cells);
    }
    matrix.is_finite = true;
    log_remarks(table, layout, matrix, log);
    return matrix;
}

}  // namespace rewired
