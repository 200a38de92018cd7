#include "io/text/delimited.hpp"

#include <algorithm>

namespace rewired {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

/// The quote that closes the cell opened at `open`, or `nowhere` if that quote is plain text.
std::size_t closing_quote(std::string_view text, std::size_t open, char delimiter) {
    std::size_t close = text.find('"', open + 1);
    while (close != nowhere && text.substr(close).starts_with("\"\"")) close = text.find('"', close + 2);
    if (close == nowhere) return nowhere;
    const std::size_t after = delimiter == ' ' ? close + 1 : text.find_first_not_of(' ', close + 1);
    if (after >= text.size()) return close;
    return text[after] == delimiter || text[after] == '\n' || text[after] == '\r' ? close : nowhere;
}

bool starts_cell(std::string_view before, char delimiter) {
    const std::size_t last = delimiter == ' ' ? before.size() - 1 : before.find_last_not_of(' ');
    return last == nowhere || before[last] == delimiter;
}

/// Finds one byte again and again without searching any stretch of the text twice.
class ByteFinder {
public:
    ByteFinder(std::string_view text, char byte) : text_(text), byte_(byte) {}

    /// Its first place in [from, end), or else `end`. `from` must never go back.
    std::size_t find(std::size_t from, std::size_t end) {
        place_ = std::max(place_, from);
        if (place_ < end) place_ = std::min(text_.substr(0, end).find(byte_, place_), end);
        return std::min(place_, end);
    }

private:
    std::string_view text_;
    char byte_;
    std::size_t place_ = 0;
};

}  // namespace

std::string_view trimmed(std::string_view text) {
    const auto is_blank = [](char byte) { return byte == ' ' || byte == '\t' || byte == '\r' || byte == '\n'; };
    while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
    return text;
}

std::vector<Record> split_records(std::string_view text, char delimiter, std::size_t most) {
    ByteFinder feeds(text, '\n'), returns(text, '\r'), quotes(text, '"');
    const auto line_end = [&](std::size_t from) { return returns.find(from, feeds.find(from, text.size())); };
    const std::string filler = {delimiter, ' ', '\t'};
    std::vector<Record> records;
    std::int64_t line = 1;
    for (std::size_t start = 0; start < text.size() && records.size() < most; ++line) {
        const std::int64_t first_line = line;
        std::size_t end = line_end(start);
        for (std::size_t at = quotes.find(start, end); at < end; at = quotes.find(at + 1, end)) {
            if (!starts_cell(text.substr(start, at - start), delimiter)) continue;
            const std::size_t close = closing_quote(text, at, delimiter);
            if (close == nowhere) continue;
            if (close > end) {
                line += std::ranges::count(text.substr(at, close - at), '\n');
                end = line_end(close);
            }
            at = close;
        }
        const std::string_view record = text.substr(start, end - start);
        if (record.find_first_not_of(filler) != nowhere) records.push_back({record, first_line});
        start = end + (text.substr(end).starts_with("\r\n") ? 2 : 1);
    }
    return records;
}

CellCursor::CellCursor(std::string_view record, char delimiter)
    : rest_(delimiter == ' ' ? trimmed(record) : record), delimiter_(delimiter) {}

std::string_view CellCursor::next() {
    while (rest_.starts_with(' ')) rest_.remove_prefix(1);
    const std::size_t close = rest_.starts_with('"') ? closing_quote(rest_, 0, delimiter_) : nowhere;
    const std::size_t end = rest_.find(delimiter_, close == nowhere ? 0 : close);
    const std::string_view cell = close == nowhere ? trimmed(rest_.substr(0, end)) : rest_.substr(1, close - 1);
    pass(end);
    was_quoted_ = close != nowhere;
    if (close == nowhere || cell.find('"') == nowhere) return cell;
    unescaped_.clear();
    for (std::size_t at = 0; at < cell.size(); at += cell[at] == '"' ? 2 : 1) unescaped_ += cell[at];
    return unescaped_;
}

std::vector<std::string> split_cells(std::string_view record, char delimiter) {
    std::vector<std::string> cells;
    for (CellCursor cursor(record, delimiter); !cursor.done();) cells.emplace_back(cursor.next());
    return cells;
}

}  // namespace rewired
