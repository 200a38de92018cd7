#include "io/text/row_sample.hpp"

#include <algorithm>
#include <unordered_set>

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

Content content_of(const Cells& cells) {
    std::size_t numbers = 0, words = 0;
    std::string_view number, word;
    bool numbers_differ = false, words_differ = false;
    for (const std::string& cell : cells) {
        if (is_missing_value(cell)) continue;
        const bool is_number = resembles_number(cell);
        std::string_view& first = is_number ? number : word;
        if ((is_number ? numbers : words)++ == 0) first = cell;
        (is_number ? numbers_differ : words_differ) |= cell != first;
    }
    if (numbers + words == 0) return Content::nothing;
    // One number among different words, however often it stands, is a filler such as 0.
    return numbers >= words && (numbers_differ || !words_differ) ? Content::numbers : Content::text;
}

Content content_of_column(const std::vector<Cells>& rows, std::size_t column) {
    return content_of(column_of(rows, column));
}

std::size_t count_distinct(const Cells& cells) {
    return std::unordered_set<std::string_view>(cells.begin(), cells.end()).size();
}

bool could_be_names(const Cells& cells) {
    std::unordered_set<std::string_view> words;
    for (const std::string& cell : cells) {
        if (!cell.empty() && cell.find_first_of(" ;") == std::string::npos) words.insert(cell);
    }
    return 2 * words.size() > cells.size();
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
