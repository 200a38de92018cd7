#include "io/text/number_format.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "io/text/cells.hpp"

namespace rewired {
namespace {

/// How one mark, the point or the comma, is used.
struct MarkUse {
    std::size_t cells = 0;
    /// Cells in which it cannot separate thousands.
    std::size_t decimals = 0;
    std::string example;

    void see(std::string_view cell, char mark) {
        const std::size_t place = cell.find(mark);
        if (place == std::string_view::npos || !as_number(cell, mark)) return;
        if (cells++ == 0) example = cell;
        const std::string_view before = cell.substr(0, place).substr(cell.starts_with('-') ? 1 : 0);
        const std::string_view after = cell.substr(place + 1);
        const bool could_group =
            is_digits(before) && before.size() <= 3 && before[0] != '0' && is_digits(after) && after.size() == 3;
        decimals += could_group ? 0 : 1;
    }
    [[nodiscard]] bool is_ambiguous() const { return cells > 0 && decimals == 0; }
};

}  // namespace

NumberFormat find_number_format(const TextTable& table, const Layout& layout) {
    MarkUse point, comma;
    std::size_t cells = 0, zeros = 0, hundreds = 0;
    for (const Cells& row : sample_rows(table, layout.rows)) {
        for (std::size_t column = 0; column < std::min(row.size(), layout.roles.size()); ++column) {
            if (layout.roles[column] != Role::value) continue;
            const std::string& cell = row[column];
            point.see(cell, '.');
            comma.see(cell, ',');
            ++cells;
            zeros += cell == "0" || cell == "0.0" ? 1 : 0;
            hundreds += cell.size() == 3 && is_digits(cell) ? 1 : 0;
        }
    }
    // Semicolons come from the countries that write decimal commas, and points between thousands.
    const bool expects_comma = table.delimiter == ';';
    const bool uses_comma =
        comma.decimals > point.decimals || (point.decimals == 0 && comma.cells + (expects_comma ? 1 : 0) > point.cells);
    const MarkUse& use = uses_comma ? comma : point;
    // Elsewhere a point is doubted only among as many whole hundreds as counts would have.
    const bool may_group = expects_comma ? hundreds > 0 : uses_comma || 4 * hundreds >= use.cells;
    if (use.is_ambiguous() && may_group) {
        refuse(
            "{}: in numbers such as {}, the mark could stand before decimals or between thousands. Save the table "
            "with commas between cells, decimal points and no thousands separators.",
            table.origin, shown(use.example));
    }
    return {uses_comma ? ',' : '.', static_cast<double>(zeros) / std::max<std::size_t>(cells, 1)};
}

}  // namespace rewired
