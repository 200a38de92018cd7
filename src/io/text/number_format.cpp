#include "io/text/number_format.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/fail.hpp"
#include "base/thousands.hpp"
#include "io/matrix_shape.hpp"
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
        if (cell.find(mark) == std::string_view::npos || !as_number(cell, mark)) return;
        if (cells++ == 0) example = cell;
        decimals += could_mark_thousands(cell, mark) ? 0 : 1;
    }
    [[nodiscard]] bool is_ambiguous() const { return cells > 0 && decimals == 0; }
};

}  // namespace

std::optional<double> cell_value(std::string_view cell, char decimal_mark) {
    const std::optional<double> value = as_number(cell, decimal_mark);
    if (value && !std::isinf(*value)) return value;
    return is_missing_value(cell) ? std::optional(std::numeric_limits<double>::quiet_NaN()) : std::nullopt;
}

void refuse_cell(std::string_view place, std::string_view cell, char decimal_mark) {
    if (const std::optional<double> value = as_number(cell, decimal_mark)) refuse_infinite(place, *value);
    refuse(
        "{}: {} is not a number. Write numbers as in -1234{}5, with no thousands separators, and missing values as NA. "
        "If the column holds no measurements, name it in --ignore.",
        place, shown(cell), decimal_mark);
}

NumberFormat find_number_format(const Cells& values, char delimiter, std::string_view origin) {
    MarkUse point, comma;
    std::size_t zeros = 0, hundreds = 0;
    for (const std::string& cell : values) {
        point.see(cell, '.');
        comma.see(cell, ',');
        zeros += cell == "0" || cell == "0.0" ? 1 : 0;
        hundreds += cell.size() == 3 && is_digits(cell) ? 1 : 0;
    }
    // Semicolons come from the countries that write decimal commas, and points between thousands.
    const bool expects_comma = delimiter == ';';
    const bool uses_comma =
        comma.decimals > point.decimals || (point.decimals == 0 && comma.cells + (expects_comma ? 1 : 0) > point.cells);
    const MarkUse& use = uses_comma ? comma : point;
    // Elsewhere a point is doubted only among as many whole hundreds as counts would have.
    const bool may_group = expects_comma ? hundreds > 0 : uses_comma || 4 * hundreds >= use.cells;
    if (use.is_ambiguous() && may_group) {
        refuse(
            "{}: in numbers such as {}, the mark could stand before decimals or between thousands. Save the table "
            "with commas between cells, decimal points and no thousands separators.",
            origin, shown(use.example));
    }
    return {uses_comma ? ',' : '.', static_cast<double>(zeros) / std::max<std::size_t>(values.size(), 1)};
}

}  // namespace rewired
