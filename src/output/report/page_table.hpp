#pragma once

#include <cstddef>
#include <functional>
#include <string_view>
#include <vector>

#include "output/report/page_json.hpp"

namespace rewired {

using PageRows = std::vector<std::size_t>;
/// Chooses at most this many rows of a table.
using PageRowChoice = std::function<PageRows(std::size_t most)>;

/// Writes the member `name` with as many of the chosen rows as fit in `bytes`, and returns them. It also says how many
/// rows the whole table has, and how many of those are selected.
PageRows write_page_table(PageJson& json, std::string_view name, const Table& table, std::size_t bytes,
                          const PageRowChoice& choose);

/// The same for the selected rows and then the first of the others.
PageRows write_page_table(PageJson& json, std::string_view name, const Table& table, std::size_t bytes);

/// Writes columns of numbers at the precision of a drawing, from the first column on while they fit in `bytes`.
/// Each is [least, greatest, text], where the text has two letters from A to Z for each of the rows.
void write_plotted_columns(PageJson& json, const Table& table, const PageRows& rows, std::size_t bytes);

}  // namespace rewired
