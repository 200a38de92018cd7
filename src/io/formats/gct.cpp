#include <algorithm>
#include <numeric>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "io/formats/formats.hpp"
#include "io/text/cells.hpp"
#include "io/text/column_table.hpp"
#include "io/text/number_rows.hpp"

namespace rewired {
namespace {

struct GctShape {
    std::size_t genes = 0;
    std::size_t samples = 0;
    std::size_t annotation_columns = 1;
    std::size_t annotation_rows = 0;
};

GctShape read_gct_shape(const TextTable& table, bool has_metadata) {
    std::string line = table.records.size() < 3 ? "" : std::string(table.records[1].text);
    std::ranges::replace(line, table.delimiter, ' ');
    std::vector<std::size_t> sizes;
    for (const std::string& word : split_cells(line, ' ')) {
        if (is_digits(word) && word.size() < 10) sizes.push_back(std::stoul(word));
    }
    if (sizes.size() != (has_metadata ? 4 : 2)) {
        refuse(
            "{}: line 2 of a GCT file gives the numbers of genes and samples{}, and a header follows. Correct it, or "
            "remove the first two lines.",
            table.origin, has_metadata ? " and of the annotations of each" : "");
    }
    return has_metadata ? GctShape{sizes[0], sizes[1], sizes[2], sizes[3]} : GctShape{sizes[0], sizes[1]};
}

}  // namespace

bool is_gct(std::string_view text) {
    return (text.starts_with("#1.2") || text.starts_with("#1.3")) && text.find_first_of("\r\n\t ,;") == 4;
}

GivenMatrix read_gct(const TextTable& table, ReadingLog& log) {
    constexpr std::size_t header = 2;
    const std::string_view version = table.text.view.substr(1, 3);
    const GctShape shape = read_gct_shape(table, version == "1.3");
    Layout layout{table.cells(header)};
    layout.headings.resize(filled_width(layout.headings));
    const std::size_t first_row = header + 1 + shape.annotation_rows, first_value = 1 + shape.annotation_columns;
    if (table.records.size() != first_row + shape.genes || layout.headings.size() != first_value + shape.samples) {
        refuse(
            "{} promises {} and {}, but the file has {} and {}. If it was cut short, copy it again; if it was edited, "
            "correct that line.",
            table.place(1), count_of(shape.genes, "gene"), count_of(shape.samples, "sample"),
            table.records.size() - std::min(first_row, table.records.size()),
            layout.headings.size() - std::min(first_value, layout.headings.size()));
    }
    layout.roles.assign(first_value, Role::skipped);
    layout.roles.resize(layout.headings.size(), Role::value);
    layout.annotation_rows.resize(shape.annotation_rows);
    std::iota(layout.annotation_rows.begin(), layout.annotation_rows.end(), header + 1);
    layout.rows.resize(shape.genes);
    std::iota(layout.rows.begin(), layout.rows.end(), first_row);
    // The identifiers may be mere row numbers, with the names beside them.
    const ColumnTable columns = columns_of(table, layout.headings, layout.rows);
    const bool names_follow = first_value > 1 && columns.numbers_rows(0) && could_be_names(columns.sample(1));
    layout.roles[names_follow ? 1 : 0] = Role::name;
    choose_gene_columns(layout, sample_rows(table, layout.rows));

    GivenMatrix matrix = read_number_rows(table, std::move(layout), log);
    for (Cells& column : matrix.column_annotations.columns) std::ranges::replace(column, "-666", "");  // CMap's NA.
    matrix.orientation = "genes";
    matrix.format = fmt::format("a GCT {} file", version);
    return matrix;
}

}  // namespace rewired
