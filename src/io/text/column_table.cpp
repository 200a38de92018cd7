#include "io/text/column_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "io/text/cells.hpp"
#include "io/text/row_sample.hpp"
#include "io/text/vocabulary.hpp"

namespace rewired {

std::string ColumnTable::cell(std::size_t row, std::size_t column) const {
    return as_name(stored(row, column));
}

Cells ColumnTable::sample(std::size_t column, std::size_t most) const {
    Cells cells(std::min(rows, most));
    for (std::size_t k = 0; k < cells.size(); ++k) cells[k] = cell(k * rows / cells.size(), column);
    return cells;
}

bool ColumnTable::holds_numbers(std::size_t column) const {
    return content_of(sample(column)) == Content::numbers;
}

bool ColumnTable::numbers_rows(std::size_t column) const {
    Cells first(std::min<std::size_t>(rows, 50));
    for (std::size_t row = 0; row < first.size(); ++row) first[row] = cell(row, column);
    return counts_rows(first);
}

std::optional<std::size_t> ColumnTable::headed(std::initializer_list<std::string_view> words) const {
    for (const std::string_view word : words) {
        const auto found = std::ranges::find(headings, word, bare_word);
        if (found != headings.end()) return found - headings.begin();
    }
    return std::nullopt;
}

ColumnTable columns_of(TextTable table, Cells headings, std::vector<std::size_t> records) {
    const auto text = std::make_shared<TextTable>(std::move(table));
    const auto rows = std::make_shared<std::vector<std::size_t>>(std::move(records));
    const auto stored = [=](std::size_t row, std::size_t column) {
        CellCursor cursor(text->records[(*rows)[row]].text, text->delimiter);
        for (; column > 0 && !cursor.done(); --column) cursor.next();
        return std::string(cursor.done() ? "" : cursor.next());
    };
    return {text->origin, std::move(headings), rows->size(), stored,
            [=](std::size_t row) { return text->place((*rows)[row]); }};
}

ColumnTable columns_of(const SampleTable& table) {
    return {table.origin, table.column_names, table.columns.empty() ? 0 : table.columns[0].size(),
            [&](std::size_t row, std::size_t column) { return table.columns[column].at(row); },
            [&](std::size_t row) { return fmt::format("{}, row {}", table.origin, row + 1); }};
}

}  // namespace rewired
