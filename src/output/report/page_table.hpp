#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include "output/report/page_json.hpp"

namespace rewired {

using PageRows = std::vector<std::size_t>;
/// Chooses at most this many rows of a table.
using PageRowChoice = std::function<PageRows(std::size_t most)>;

/// Rows, each after its turn: the lower that is, the more the page needs the row.
using PageTurns = std::vector<std::pair<std::size_t, std::size_t>>;
/// Numbers of rows, by two of their words.
using PageCounts = std::map<std::string_view, std::map<std::string_view, std::int64_t>>;

/// Writes the member `name` with as many of the chosen rows as fit in `bytes`, and returns them. It also says how many
/// rows the whole table has, and how many of those are selected.
PageRows write_page_table(PageJson& json, std::string_view name, const Table& table, std::size_t bytes,
                          const PageRowChoice& choose);

/// The same for the selected rows and then the first of the others.
PageRows write_page_table(PageJson& json, std::string_view name, const Table& table, std::size_t bytes);

/// The same for the rows whose turns come first, in the table's order.
void write_page_table(PageJson& json, std::string_view name, const Table& table, std::size_t bytes, PageTurns turns);

void write_page_counts(PageJson& json, const PageCounts& counts);

/// Writes columns of numbers at the precision of a drawing, from the first column on while they fit in `bytes`.
/// Each is [least, greatest, text], where the text has two letters from A to Z for each of the rows.
void write_plotted_columns(PageJson& json, const Table& table, const PageRows& rows, std::size_t bytes);

}  // namespace rewired
