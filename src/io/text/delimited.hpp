#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

namespace rewired {

/// A row of delimited text, without its line end. It spans several lines only where a quoted cell does.
struct Record {
    std::string_view text;
    /// Where it starts, counted from 1.
    std::int64_t line = 0;
};

/// The first `most` rows that hold more than delimiters and blanks. A line ends with LF, CRLF or CR.
std::vector<Record> split_records(std::string_view text, char delimiter,
                                  std::size_t most = std::numeric_limits<std::size_t>::max());

/// The cells of a row, without their quotes or the blanks around them. Quoting is as in CSV, and a quote that does not
/// enclose a whole cell is plain text. With a space as the delimiter, a run of spaces is one delimiter.
std::vector<std::string> split_cells(std::string_view record, char delimiter);

/// Without spaces, tabs and line ends on either side.
std::string_view trimmed(std::string_view text);

/// Walks through a row as `split_cells` does, without copying it.
class CellCursor {
public:
    CellCursor(std::string_view record, char delimiter);

    [[nodiscard]] bool done() const { return done_; }
    /// The text from the next cell to the end of the row.
    [[nodiscard]] std::string_view rest() const { return rest_; }
    /// The next cell, which is valid until the next call.
    std::string_view next();
    /// Whether that cell stood in quotes.
    [[nodiscard]] bool was_quoted() const { return was_quoted_; }
    /// Passes over `length` bytes, which the caller has found to end at a delimiter or at the end of the row.
    void pass(std::size_t length) {
        done_ = length >= rest_.size();
        rest_.remove_prefix(done_ ? rest_.size() : length + 1);
    }

private:
    std::string_view rest_;
    char delimiter_;
    bool done_ = false;
    bool was_quoted_ = false;
    std::string unescaped_;
};

}  // namespace rewired
