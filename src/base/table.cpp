#include "rewired/table.hpp"

#include <algorithm>
#include <stdexcept>

namespace rewired {

std::size_t Table::rows() const {
    if (columns.empty()) return 0;
    return std::visit([](const auto& values) { return values.size(); }, columns.front().values);
}

const Column* Table::find(std::string_view name) const {
    const auto found = std::ranges::find(columns, name, &Column::name);
    return found == columns.end() ? nullptr : &*found;
}

const Column& Table::at(std::string_view name) const {
    const Column* column = find(name);
    if (column == nullptr) throw std::out_of_range("the table has no column '" + std::string(name) + "'");
    return *column;
}

void Table::set(Column column) {
    const auto found = std::ranges::find(columns, column.name, &Column::name);
    if (found == columns.end()) {
        columns.push_back(std::move(column));
    } else {
        *found = std::move(column);
    }
}

Table Table::take(const std::vector<std::size_t>& rows) const {
    Table taken;
    for (const Column& column : columns) {
        std::visit(
            [&]<typename Values>(const Values& values) {
                Values chosen;
                chosen.reserve(rows.size());
                for (const std::size_t row : rows) chosen.push_back(values[row]);
                taken.columns.push_back({column.name, std::move(chosen), column.has_na});
            },
            column.values);
    }
    return taken;
}

}  // namespace rewired
