#include <algorithm>
#include <tuple>
#include <unordered_set>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "io/formats/formats.hpp"
#include "io/text/cells.hpp"
#include "io/text/compression.hpp"
#include "io/text/row_sample.hpp"
#include "io/text/vocabulary.hpp"
#include "io/workbook/xlsx.hpp"
#include "rewired/read.hpp"

namespace rewired {
namespace {

bool heads_genes(const std::string& heading) {
    const Heading kind = kind_of_heading(heading);
    // R calls the column of a bare vector x.
    return kind == Heading::gene_symbol || kind == Heading::gene_identifier || kind == Heading::identifier ||
           heading == "x";
}

/// Among the columns that name genes of the matrix, or else among all: symbols, other identifiers, or the first.
std::size_t choose_list_column(const Cells& header, const std::vector<Cells>& rows, const Expression* matrix) {
    std::unordered_set<std::string> known;
    if (matrix != nullptr && header.size() > 1) {
        for (const Cells* names : {&matrix->genes, &matrix->aliases})
            std::ranges::transform(*names, std::inserter(known, known.end()), lower_case);
    }
    std::size_t best = 0;
    std::tuple<bool, bool, bool, bool> best_rank;
    for (std::size_t c = 0; c < std::min<std::size_t>(header.size(), 100); ++c) {
        const Cells cells = column_of(rows, c);
        const bool has_names = filled_width(cells) > 0 && !counts_rows(cells);
        const bool could_match = c == 0 || heads_genes(header[c]) || !holds_numbers(rows, c);
        const bool matches = std::ranges::any_of(
            cells, [&](const std::string& cell) { return !cell.empty() && known.contains(lower_case(cell)); });
        const std::tuple rank(has_names, could_match && matches, kind_of_heading(header[c]) == Heading::gene_symbol,
                              heads_genes(header[c]));
        if (rank > best_rank) std::tie(best, best_rank) = std::pair(c, rank);
    }
    return best;
}

Cells listed_genes(const std::string& origin, std::vector<Cells> rows, const Expression* matrix, ReadingLog& log) {
    Cells header = rows.front();
    const bool heads_row_names = rows.size() > 1 && header[0].empty() && !rows[1][0].empty();
    const bool names_a_gene =
        matrix != nullptr && !header[0].empty() && std::ranges::count(matrix->genes, header[0]) > 0;
    const auto is_heading = [](const std::string& cell) {
        return heads_genes(cell) || kind_of_heading(cell) == Heading::gene_property;
    };
    const bool has_header = heads_row_names || (!names_a_gene && std::ranges::any_of(header, is_heading));
    if (rows.size() == 1) return has_header ? Cells{} : header;
    if (has_header && header.size() + 1 == rows[1].size()) header.insert(header.begin(), "");
    if (has_header) rows.erase(rows.begin());
    const std::size_t column = choose_list_column(header, rows, matrix);
    if (filled_width(header) > 1)
        log.notes.push_back(fmt::format("The genes of {} are those in its column {}.", origin, column + 1));
    return column_of(rows, column);
}

}  // namespace

GeneList parse_gene_list(const Source& source, const Expression* matrix, ReadingLog& log) {
    const TextTable table =
        is_zip(source.content.view) ? read_sheets(source).front().table : cut_into_rows(source.origin, text_of(source));
    std::vector<Cells> rows;
    for (std::size_t record = 0; record < table.records.size(); ++record) {
        if (!table.is_comment(record)) rows.push_back(table.cells(record));
    }
    GeneList list{source.origin, rows.empty() ? Cells{} : listed_genes(source.origin, std::move(rows), matrix, log)};
    std::erase(list.names, "");
    if (list.names.empty()) refuse("{} names no genes. Write one name on each line.", source.origin);
    return list;
}

std::vector<GeneSet> parse_gene_sets(const Source& source) {
    const TextTable table = cut_into_rows(source.origin, text_of(source), '\t');
    std::vector<GeneSet> sets;
    for (std::size_t record = 0; record < table.records.size(); ++record) {
        if (table.is_comment(record)) continue;
        const Cells cells = table.cells(record);
        if (cells.size() < 2 || cells[0].empty()) {
            refuse(
                "{} is not a gene set. In GMT, each line has a name, a description and then the genes, with tabs "
                "between them.",
                table.place(record));
        }
        sets.push_back({cells[0], cells[1], {cells.begin() + 2, cells.end()}});
        std::erase(sets.back().genes, "");
    }
    if (std::ranges::all_of(sets, [](const GeneSet& set) { return set.genes.empty(); })) {
        refuse("{} has no set with genes. In GMT, they follow the name and the description on each line.",
               source.origin);
    }
    return sets;
}

}  // namespace rewired
