#pragma once

#include <functional>
#include <optional>

#include "io/text/text_table.hpp"
#include "rewired/study.hpp"

namespace rewired {

/// A table of many rows and few columns, in a file or in the caller's memory. Cells are fetched as they are needed.
struct ColumnTable {
    std::string origin;
    /// Empty strings where there is no header.
    Cells headings;
    std::size_t rows = 0;
    /// A cell as it is stored, which `as_name` has yet to tidy.
    std::function<std::string(std::size_t row, std::size_t column)> stored;
    /// As in "sets.csv, line 7".
    std::function<std::string(std::size_t row)> place;

    [[nodiscard]] std::string cell(std::size_t row, std::size_t column) const;
    /// Up to `most` cells of a column, spread evenly.
    [[nodiscard]] Cells sample(std::size_t column, std::size_t most = 200) const;
    [[nodiscard]] bool holds_numbers(std::size_t column) const;
    /// Whether the column starts as R's and pandas' row numbers do.
    [[nodiscard]] bool numbers_rows(std::size_t column) const;
    /// The column under the earliest of these headings, which are spelled as by `bare_word`.
    [[nodiscard]] std::optional<std::size_t> headed(std::initializer_list<std::string_view> words) const;
};

ColumnTable columns_of(TextTable table, Cells headings, std::vector<std::size_t> records);

/// The table must outlive the result.
ColumnTable columns_of(const SampleTable& table);

}  // namespace rewired
