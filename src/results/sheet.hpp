#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <set>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "base/parallel.hpp"
#include "rewired/table.hpp"

// The one way between typed rows and printed tables. A row type lists its columns once, in `columns(column)`:
//
//     column("score", &Row::score);                       always there
//     column("stability", &Row::stability, "stability");  there if the sheet has that part
//     column.by_group("in_", &Row::in_groups);            one for each of the sheet's groups
//
// A member is a string, a double, a std::int64_t, a bool, an enum with `words_of`, or a type with `text` and
// `from_text`.
namespace rewired {

template <typename Row>
struct Sheet {
    std::vector<Row> rows{};
    /// Which of the row's optional parts these results have.
    std::set<std::string_view> parts{};
    /// The groups, where a relation is given in each.
    Texts groups{};
    /// Further columns, such as a method's own, with a cell for each row.
    Table extra{};
};

// The optional parts that several tables have.
inline constexpr std::string_view with_symbols = "symbols";
inline constexpr std::string_view with_explanations = "explanations";
/// More than two groups were compared.
inline constexpr std::string_view with_groups = "groups";

/// None if there is no sheet.
template <typename Row>
std::span<const Row> rows_of(const std::optional<Sheet<Row>>& sheet) {
    return sheet ? std::span<const Row>(sheet->rows) : std::span<const Row>();
}

/// Text that may be absent, which is printed as NA.
struct Label {
    std::string value;

    [[nodiscard]] std::string text() const { return value.empty() ? "NA" : value; }
    static Label from_text(const std::string& text) { return {text == "NA" ? "" : text}; }
};

/// A table is not one that its row type could have printed.
struct TableMismatch : std::invalid_argument {
    using std::invalid_argument::invalid_argument;
};

template <typename Enum>
std::string_view word_of(Enum value) {
    return words_of(value)[static_cast<std::size_t>(value)];
}

namespace sheet_detail {

template <typename Cell>
auto printed(const Cell& cell) {
    if constexpr (std::is_enum_v<Cell>) {
        return std::string(word_of(cell));
    } else if constexpr (requires { cell.text(); }) {
        return cell.text();
    } else {
        return cell;
    }
}

template <typename Cell>
using PrintedColumn = std::vector<decltype(printed(Cell()))>;

/// An empty cell of this type prints as NA.
template <typename Cell>
bool has_na() {
    if constexpr (requires { Cell().text(); }) return Cell().text() == "NA";
    return false;
}

template <typename Cell, typename Value>
Cell parsed(const Value& value) {
    if constexpr (std::is_enum_v<Cell>) {
        const auto words = words_of(Cell());
        const auto word = std::ranges::find(words, value);
        if (word == words.end()) throw TableMismatch("it has the unknown word '" + value + "'");
        return static_cast<Cell>(word - words.begin());
    } else if constexpr (requires { Cell::from_text(value); }) {
        return Cell::from_text(value);
    } else {
        return value;
    }
}

template <typename Row>
struct Printer {
    const Sheet<Row>& sheet;
    std::vector<std::function<Column()>> makers{};

    template <typename Cell>
    void operator()(const char* name, Cell Row::* member, std::string_view part = {}) {
        if (part.empty() || sheet.parts.contains(part)) add<Cell>(name, member);
    }

    void by_group(const std::string& prefix, Numbers Row::* member) {
        for (std::size_t k = 0; k < sheet.groups.size(); ++k)
            add<double>(prefix + sheet.groups[k], [member, k](const Row& row) { return (row.*member).at(k); });
    }

    template <typename Cell, typename Get>
    void add(std::string name, Get get) {
        makers.emplace_back([this, name = std::move(name), get] {
            PrintedColumn<Cell> values;
            values.reserve(sheet.rows.size());
            for (const Row& row : sheet.rows) values.push_back(printed(std::invoke(get, row)));
            return Column{name, std::move(values), has_na<Cell>()};
        });
    }
};

template <typename Row>
struct Parser {
    const Table& table;
    Sheet<Row>& sheet;
    std::set<const Column*> taken{};

    template <typename Cell>
    void operator()(const char* name, Cell Row::* member, std::string_view part = {}) {
        const Column* column = table.find(name);
        if (column == nullptr && !part.empty()) return;
        const auto& values = take<PrintedColumn<Cell>>(column, name);
        for (std::size_t row = 0; row < values.size(); ++row) sheet.rows[row].*member = parsed<Cell>(values[row]);
        if (!part.empty()) sheet.parts.insert(part);
    }

    void by_group(const std::string& prefix, Numbers Row::* member) {
        sheet.groups.clear();
        for (const Column& column : table.columns) {
            if (!column.name.starts_with(prefix)) continue;
            sheet.groups.push_back(column.name.substr(prefix.size()));
            const auto& values = take<Numbers>(&column, column.name);
            for (std::size_t row = 0; row < values.size(); ++row) (sheet.rows[row].*member).push_back(values[row]);
        }
    }

    template <typename Values>
    const Values& take(const Column* column, const std::string& name) {
        const Values* values = column != nullptr ? std::get_if<Values>(&column->values) : nullptr;
        if (values == nullptr) throw TableMismatch("its column " + name + " is absent or of another type");
        taken.insert(column);
        return *values;
    }
};

}  // namespace sheet_detail

template <typename Row>
Table table_of(const Sheet<Row>& sheet) {
    sheet_detail::Printer<Row> printer{sheet};
    Row::columns(printer);
    Table table{std::vector<Column>(printer.makers.size())};
    parallel_for(std::ssize(table.columns), [&](std::int64_t k) { table.columns[k] = printer.makers[k](); });
    for (const Column& column : sheet.extra.columns) table.set(column);
    return table;
}

/// The inverse of `table_of`. Throws `TableMismatch`.
template <typename Row>
Sheet<Row> sheet_of(const Table& table) {
    Sheet<Row> sheet{std::vector<Row>(table.rows())};
    sheet_detail::Parser<Row> parser{table, sheet};
    Row::columns(parser);
    for (const Column& column : table.columns) {
        if (!parser.taken.contains(&column)) sheet.extra.columns.push_back(column);
    }
    return sheet;
}

/// The value as the tables print it, so that what is sorted and selected is what the user sees.
double as_printed(double value);

}  // namespace rewired
