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

enum class Role : std::uint8_t { skipped, unlisted, value, name, alias, annotation };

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
    /// The record of the header, if it is one.
    std::size_t header = 0;
    bool rows_are_samples = false;
    /// The note on columns that the sample table lacks.
    std::string unlisted_note;
};

/// Finds the header and the rows of a table that does not declare them. The roles are left to `assign_roles`.
Layout find_layout(const TextTable& table, const LayoutHints& hints);

/// Gives each column of a table of unknown format its role. `layout.headings` may be all empty.
void assign_roles(Layout& layout, const TextTable& table, const LayoutHints& hints);

/// Finds what describes the genes among the skipped columns: their symbols, and the types of 10x.
void choose_gene_columns(Layout& layout, const std::vector<Cells>& rows);

}  // namespace rewired
