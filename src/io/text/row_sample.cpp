#include "io/text/row_sample.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "io/text/cells.hpp"

namespace rewired {

std::vector<Cells> sample_rows(const TextTable& table, const std::vector<std::size_t>& records) {
    constexpr std::size_t most_rows = 200, fewest_rows = 5, byte_budget = 1 << 19;
    std::size_t longest = 1;
    for (const std::size_t record : records) longest = std::max(longest, table.records[record].text.size());
    const std::size_t count = std::min(records.size(), std::clamp(byte_budget / longest, fewest_rows, most_rows));
    std::vector<Cells> rows(count);
    parallel_for(std::ssize(rows), [&](std::int64_t k) { rows[k] = table.cells(records[k * records.size() / count]); });
    return rows;
}

Content content_of_column(const std::vector<Cells>& rows, std::size_t column) {
    std::size_t numbers = 0, words = 0;
    for (const Cells& row : rows) {
        if (column < row.size() && !is_missing_value(row[column])) ++(resembles_number(row[column]) ? numbers : words);
    }
    if (numbers + words == 0) return Content::nothing;
    return numbers >= words ? Content::numbers : Content::text;
}

Cells column_of(const std::vector<Cells>& rows, std::size_t column) {
    Cells cells;
    cells.reserve(rows.size());
    for (const Cells& row : rows) cells.push_back(column < row.size() ? row[column] : "");
    return cells;
}

bool holds_numbers(const std::vector<Cells>& rows, std::size_t column) {
    return content_of_column(rows, column) == Content::numbers;
}

bool counts_rows(const Cells& cells) {
    if (cells.size() < 2) return false;
    const std::size_t first = cells[0] == "0" ? 0 : 1;
    for (std::size_t k = 0; k < cells.size(); ++k) {
        if (cells[k] != std::to_string(first + k)) return false;
    }
    return true;
}

}  // namespace rewired
