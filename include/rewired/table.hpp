#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace rewired {

using Texts = std::vector<std::string>;
/// NaN is a missing value.
using Numbers = std::vector<double>;
using Integers = std::vector<std::int64_t>;
using Flags = std::vector<bool>;

struct Column {
    std::string name;
    std::variant<Texts, Numbers, Integers, Flags> values;
    /// Of texts: NA is a missing value, and not a name.
    bool has_na = false;
};

/// A data frame: named columns of equal length.
struct Table {
    std::vector<Column> columns;

    [[nodiscard]] std::size_t rows() const;
    /// Null if there is no such column.
    [[nodiscard]] const Column* find(std::string_view name) const;
    /// Throws `std::out_of_range` if there is no such column.
    [[nodiscard]] const Column& at(std::string_view name) const;
    template <typename Values>
    [[nodiscard]] const Values& get(std::string_view name) const {
        return std::get<Values>(at(name).values);
    }
    /// Replaces the column of this name, or appends it.
    void set(Column column);
    /// The given rows, in the given order.
    [[nodiscard]] Table take(const std::vector<std::size_t>& rows) const;
};

}  // namespace rewired
