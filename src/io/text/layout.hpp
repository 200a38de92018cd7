#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "io/text/layout_hints.hpp"
#include "io/text/row_sample.hpp"
#include "io/text/text_table.hpp"
#include "rewired/read.hpp"

namespace rewired {

enum class Role : std::uint8_t { skipped, value, name, alias, annotation };

/// Where the names and numbers of a table are.
struct Layout {
    /// The heading and the role of each column.
    Cells headings;
    std::vector<Role> roles;
    /// The records that hold data, and those that describe the columns.
    std::vector<std::size_t> rows;
    std::vector<std::size_t> annotation_rows;
    /// What was unusual, as clauses for the user.
    std::vector<std::string> remarks;
};

/// Finds the header, the names and the numbers of a table that does not declare them.
Layout find_layout(const TextTable& table, const LayoutHints& hints);

/// Gives each column of a table of unknown format its role. `layout.headings` may be all empty.
void assign_roles(Layout& layout, const TextTable& table, const LayoutHints& hints);

/// Makes the skipped column that holds gene symbols, if there is one, the alias.
void choose_alias(Layout& layout, const std::vector<Cells>& rows);

}  // namespace rewired
