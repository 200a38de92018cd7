#include "output/exports/results_workbook.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "output/exports/leading_rows.hpp"
#include "output/exports/xlsx_writer.hpp"

namespace rewired {
namespace {

constexpr std::size_t workbook_candidates = 1000;
/// More would take seconds to write, and longer to open.
constexpr std::size_t most_workbook_edges = 100'000;

std::vector<std::size_t> workbook_rows(const std::string& name, const Table& table) {
    if (name == "edges" || name.starts_with(other_edges_prefix))
        return leading_rows(table, workbook_candidates, most_workbook_edges);
    return leading_rows(table, most_sheet_rows, most_sheet_rows);
}

}  // namespace

std::string results_workbook(const Results& results) {
    std::vector<std::string> names = {"edges", "genes", "modules"};
    std::erase_if(names, [&](const std::string& name) { return !results.tables.contains(name); });
    for (const auto& [name, table] : results.tables) {
        const bool for_users = !name.starts_with("data/") && !table.columns.empty();
        if (for_users && std::ranges::count(names, name) == 0) names.push_back(name);
    }
    std::vector<SheetToWrite> sheets;
    Texts about = summary_sentences(results);
    for (const std::string& name : names) {
        const Table& table = results.tables.at(name);
        sheets.push_back({name, excerpt_of(table, workbook_rows(name, table))});
        if (sheets.back().table.rows() == table.rows()) continue;
        about.push_back(fmt::format("The sheet {0} has the leading {1}; {0}.tsv has {2}.", name,
                                    count_of(sheets.back().table.rows(), "row"), count_of(table.rows(), "row")));
    }
    sheets.push_back({"about", {{{"rewired " + results.record.version, about}}}});
    return xlsx_bytes(sheets);
}

}  // namespace rewired
