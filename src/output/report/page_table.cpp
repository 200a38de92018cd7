#include "output/report/page_table.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <unordered_map>

#include "output/exports/leading_rows.hpp"

namespace rewired {
namespace {

template <typename Values>
void write_cells(PageJson& json, const Values& values) {
    json.open('[');
    for (const auto value : values) json.value(value);
    json.close(']');
}

/// Words that repeat are written once, and their cells as numbers.
void write_cells(PageJson& json, const Texts& values) {
    std::unordered_map<std::string_view, std::int64_t> code_of;
    Texts words;
    Integers codes;
    for (const std::string& value : values) {
        const auto [entry, is_new] = code_of.emplace(value, std::ssize(words));
        if (is_new) words.push_back(value);
        codes.push_back(entry->second);
    }
    if (words.size() == values.size()) {
        json.value(words);
        return;
    }
    json.open('{');
    json.key("words").value(words);
    write_cells(json.key("codes"), codes);
    json.close('}');
}

PageJson table_json(const Table& table, const PageRows& rows) {
    PageJson json;
    json.open('{');
    json.key("total").value(static_cast<std::int64_t>(table.rows()));
    json.key("selected").value(static_cast<std::int64_t>(std::ranges::count(selected_flags(table), true)));
    json.key("columns").open('{');
    for (const Column& column : excerpt_of(table, rows).columns) {
        std::visit([&](const auto& values) { write_cells(json.key(column.name), values); }, column.values);
    }
    json.close('}');
    json.close('}');
    return json;
}

void write_plotted(PageJson& json, const Numbers& column, const PageRows& rows) {
    constexpr int letters = 26;
    Numbers values;
    double least = std::numeric_limits<double>::infinity(), greatest = -least;
    for (const std::size_t row : rows) {
        values.push_back(column[row]);
        least = std::fmin(least, values.back());
        greatest = std::fmax(greatest, values.back());
    }
    std::string text(2 * values.size(), '-');
    for (std::size_t k = 0; k < values.size(); ++k) {
        const double share = greatest > least ? (values[k] - least) / (greatest - least) : 0;
        if (!std::isfinite(values[k] + share)) continue;
        const auto step = std::lround(share * (letters * letters - 1));
        text[2 * k] = static_cast<char>('A' + step / letters);
        text[2 * k + 1] = static_cast<char>('A' + step % letters);
    }
    json.open('[');
    json.value(least);
    json.value(greatest);
    json.value(text);
    json.close(']');
}

}  // namespace

PageRows write_page_table(PageJson& json, std::string_view name, const Table& table, std::size_t bytes,
                          const PageRowChoice& choose) {
    constexpr std::size_t least_cell_bytes = 3;
    PageRows rows =
        choose(std::min(table.rows(), bytes / least_cell_bytes / std::max<std::size_t>(table.columns.size(), 1)));
    PageJson part = table_json(table, rows);
    while (part.text().size() > bytes && !rows.empty()) {
        rows = choose(rows.size() * bytes / part.text().size() * 19 / 20);
        part = table_json(table, rows);
    }
    if (part.text().size() <= bytes) json.key(name).insert(part);
    return rows;
}

PageRows write_page_table(PageJson& json, std::string_view name, const Table& table, std::size_t bytes) {
    return write_page_table(json, name, table, bytes,
                            [&](std::size_t most) { return leading_rows(table, most, most); });
}

void write_page_table(PageJson& json, std::string_view name, const Table& table, std::size_t bytes, PageTurns turns) {
    std::ranges::sort(turns);
    write_page_table(json, name, table, bytes, [&](std::size_t most) {
        PageRows rows;
        for (std::size_t k = 0; k < std::min(most, turns.size()); ++k) rows.push_back(turns[k].second);
        std::ranges::sort(rows);
        return rows;
    });
}

void write_page_counts(PageJson& json, const PageCounts& counts) {
    json.open('{');
    for (const auto& [outer, of_outer] : counts) {
        json.key(outer).open('{');
        for (const auto& [inner, count] : of_outer) json.key(inner).value(count);
        json.close('}');
    }
    json.close('}');
}

void write_plotted_columns(PageJson& json, const Table& table, const PageRows& rows, std::size_t bytes) {
    const std::size_t limit = json.text().size() + bytes;
    const bool has_rows = std::ranges::all_of(rows, [&](std::size_t row) { return row < table.rows(); });
    json.open('{');
    for (const Column& column : table.columns) {
        if (!has_rows || json.text().size() + column.name.size() + 2 * rows.size() > limit) break;
        if (const auto* values = std::get_if<Numbers>(&column.values))
            write_plotted(json.key(column.name), *values, rows);
    }
    json.close('}');
}

}  // namespace rewired
