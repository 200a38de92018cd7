#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "io/text/bytes.hpp"
#include "io/text/delimited.hpp"

namespace rewired {

using Cells = std::vector<std::string>;

/// Delimited text cut into rows. The sheets of a workbook take this form too.
struct TextTable {
    std::string origin;
    Bytes text;
    char delimiter = '\t';
    /// Without blank rows.
    std::vector<Record> records;
    /// What messages call a record: "line", or "row" in a workbook.
    std::string_view record_noun = "line";

    /// The cells of a record, as names.
    [[nodiscard]] Cells cells(std::size_t record) const;
    /// As in "counts.tsv, line 7".
    [[nodiscard]] std::string place(std::size_t record) const;
    [[nodiscard]] bool is_comment(std::size_t record) const;
};

TextTable cut_into_rows(std::string origin, const Bytes& text, char delimiter);

/// Finds the delimiter first: a tab, a semicolon, a comma or spaces.
TextTable cut_into_rows(std::string origin, const Bytes& text);

/// How many cells there are up to the last that is not empty.
std::size_t filled_width(const Cells& cells);

/// The commonest of these sizes, and the largest of those that tie; 0 if there is none.
std::size_t commonest(const std::vector<std::size_t>& sizes);

}  // namespace rewired
