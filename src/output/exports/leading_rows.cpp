#include "output/exports/leading_rows.hpp"

#include <algorithm>

namespace rewired {

Flags selected_flags(const Table& table) {
    return table.find("selected") != nullptr ? table.get<Flags>("selected") : Flags(table.rows());
}

std::vector<std::size_t> leading_rows(const Table& table, std::size_t others, std::size_t most) {
    const Flags selected = selected_flags(table);
    std::size_t selected_left = std::min<std::size_t>(std::ranges::count(selected, true), most);
    std::size_t others_left = std::min(others, most - selected_left);
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; row < selected.size() && selected_left + others_left > 0; ++row) {
        std::size_t& left = selected[row] ? selected_left : others_left;
        if (left == 0) continue;
        --left;
        rows.push_back(row);
    }
    return rows;
}

Table excerpt_of(const Table& table, const std::vector<std::size_t>& rows) {
    Table excerpt = table.take(rows);
    for (Column& column : excerpt.columns) {
        auto* texts = std::get_if<Texts>(&column.values);
        if (texts != nullptr && column.has_na) std::ranges::replace(*texts, std::string("NA"), std::string());
    }
    return excerpt;
}

}  // namespace rewired
