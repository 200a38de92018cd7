#include <algorithm>
#include <iterator>
#include <map>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "io/samples/sample_match.hpp"
#include "io/samples/sample_table.hpp"
#include "io/text/cells.hpp"
#include "io/text/long_table.hpp"
#include "io/text/vocabulary.hpp"
#include "io/workbook/xlsx.hpp"

namespace rewired {
namespace {

Cells sheet_names(const std::vector<Worksheet>& sheets) {
    Cells names;
    names.reserve(sheets.size());
    for (const Worksheet& sheet : sheets) names.push_back(shown(sheet.name));
    return names;
}

/// Removes the sheet of values from the list.
Worksheet take_values(std::vector<Worksheet>& sheets, const Source& source, const std::string& wanted) {
    const auto visible_numbers = [](const Worksheet& sheet) { return sheet.is_hidden ? 0 : sheet.numbers; };
    const std::size_t most = visible_numbers(*std::ranges::max_element(sheets, {}, visible_numbers));
    const auto chosen = std::ranges::find_if(sheets, [&](const Worksheet& sheet) {
        return wanted.empty() ? 2 * visible_numbers(sheet) >= most : is_among(sheet.name, {wanted});
    });
    if (chosen == sheets.end()) {
        refuse("{} has no sheet {} with cells. Give --sheet one of {}.", source.origin, shown(wanted),
               examples(sheet_names(sheets), 20));
    }
    Worksheet values = std::move(*chosen);
    sheets.erase(chosen);
    return values;
}

/// The sheets as tables of text, those with the fewest numbers first.
std::vector<SampleTable> as_sample_tables(const std::vector<Worksheet>& sheets, const Options& options) {
    constexpr std::size_t surely_values = 1'000'000;
    std::multimap<std::size_t, const TextTable*> by_numbers;
    for (const Worksheet& sheet : sheets) by_numbers.emplace(sheet.numbers, &sheet.table);
    std::vector<SampleTable> tables;
    for (const auto& [numbers, table] : by_numbers) {
        if (numbers < surely_values) tables.push_back(read_sample_table(*table, options));
    }
    std::erase_if(tables,
                  [](const SampleTable& table) { return table.columns.size() < 2 || table.columns[0].empty(); });
    return tables;
}

auto find_groups(std::vector<SampleTable>& tables, const Options& options) {
    return std::ranges::find_if(tables,
                                [&](const SampleTable& table) { return is_among(options.group, table.column_names); });
}

}  // namespace

GivenMatrix read_workbook_matrix(const Source& source, const Options& options, const SampleTable* samples,
                                 ReadingLog& log) {
    std::vector<Worksheet> sheets = read_sheets(source);
    const Worksheet values = take_values(sheets, source, options.sheet);
    std::vector<Worksheet> rivals;
    std::ranges::copy_if(sheets, std::back_inserter(rivals),
                         [&](const Worksheet& sheet) { return 2 * sheet.numbers >= values.numbers; });
    if (options.sheet.empty() && !rivals.empty()) {
        log.notes.push_back(fmt::format("{} also has many numbers in {}; --sheet chooses.", source.origin,
                                        examples(sheet_names(rivals))));
    }
    std::vector<SampleTable> tables =
        samples == nullptr ? as_sample_tables(sheets, options) : std::vector<SampleTable>{};
    const auto grouped = find_groups(tables, options);
    const LayoutHints hints(options, grouped == tables.end() ? samples : &*grouped);
    GivenMatrix matrix = read_table_matrix(values.table, hints, log);
    matrix.format = "in a workbook";

    const auto companion =
        grouped != tables.end() &&
                (describes(*grouped, matrix.cells.samples) || describes(*grouped, matrix.cells.genes))
            ? grouped
            : std::ranges::find_if(tables,
                                   [&](const SampleTable& table) { return describes(table, matrix.cells.samples); });
    if (companion != tables.end()) matrix.companion = {std::move(*companion)};
    return matrix;
}

SampleTable read_workbook_samples(const Source& source, const Options& options) {
    std::vector<SampleTable> tables = as_sample_tables(read_sheets(source), options);
    if (tables.empty()) return {source.origin};
    const auto grouped = find_groups(tables, options);
    return std::move(grouped == tables.end() ? tables.front() : *grouped);
}

}  // namespace rewired
