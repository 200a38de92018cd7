#include "io/names/names.hpp"

#include <algorithm>
#include <unordered_set>

#include "io/text/cells.hpp"
#include "io/text/compression.hpp"
#include "io/text/row_sample.hpp"
#include "io/text/vocabulary.hpp"
#include "io/workbook/xlsx.hpp"

namespace rewired {
namespace {

constexpr std::size_t most_name_columns = 100;

bool heads_targets(const std::string& heading) {
    return bare_word(heading).starts_with("target") || bare_word(heading) == "to";
}

bool heads_regulators(const std::string& heading) {
    const std::string word = bare_word(heading);
    return word.starts_with("source") || word.starts_with("regulator") || word.starts_with("tf") ||
           word.starts_with("transcriptionfactor") || word == "from";
}

bool is_header(const Cells& row, const Cells& next, const KnownGenes& known) {
    if (row[0].empty() && !next.empty() && !next[0].empty()) return true;
    const auto is_heading = [&](const std::string& cell) {
        const Heading kind = kind_of_heading(cell);
        // R calls the column of a bare vector x.
        return (kind != Heading::unknown && kind != Heading::unnamed) || heads_targets(cell) || cell == "x";
    };
    const auto is_gene = [&](const std::string& cell) { return known.has(cell) && !heads_regulators(cell); };
    return std::ranges::any_of(row, is_heading) && std::ranges::none_of(row, is_gene);
}

}  // namespace

KnownGenes::KnownGenes(const Expression* matrix)
    : matrix_(matrix), index_(matrix == nullptr ? GeneIndex({}, {}) : GeneIndex(matrix->genes, matrix->aliases)) {}

std::vector<int> KnownGenes::find(const std::string& name) const {
    return name.empty() ? std::vector<int>{} : index_.find(name);
}

std::vector<std::size_t> KnownGenes::scores(const ColumnTable& table) const {
    constexpr std::size_t enough = 40;
    std::vector<std::size_t> scores(table.headings.size());
    // A small matrix may have none of the genes in a sample of the rows.
    for (std::size_t rows = 2000; matrix_ != nullptr && !scores.empty(); rows *= 8) {
        for (std::size_t c = 0; c < std::min(scores.size(), most_name_columns); ++c) {
            const Heading kind = kind_of_heading(table.headings[c]);
            const bool may_name = heads_genes(table.headings[c]) || kind == Heading::identifier;
            if (kind == Heading::gene_property || (!may_name && table.numbers_rows(c))) continue;
            std::unordered_set<int> found, found_by_name;
            for (const std::string& cell : table.sample(c, rows)) {
                for (const int gene : find(cell)) {
                    found.insert(gene);
                    if (matrix_->aliases.empty() || matrix_->aliases[gene] != cell) found_by_name.insert(gene);
                }
            }
            scores[c] = found.size() + found_by_name.size();
        }
        if (rows >= table.rows || std::ranges::max(scores) >= enough) break;
    }
    return scores;
}

TextTable table_of(const Source& source) {
    return is_zip(source.content.view) ? read_sheets(source).front().table
                                       : cut_into_rows(source.origin, text_of(source));
}

ColumnTable find_columns(TextTable table, const KnownGenes& known) {
    constexpr std::size_t most_titles = 20;
    std::vector<std::size_t> records, widths;
    for (std::size_t record = 0; record < table.records.size(); ++record) {
        if (!table.is_comment(record)) records.push_back(record);
    }
    for (const Cells& row : sample_rows(table, records)) widths.push_back(filled_width(row));
    const std::size_t usual = commonest(widths);
    Cells headings;
    if (!records.empty() && records[0] > 0) {  // Some programs write the header as a comment.
        const Cells comment = split_cells(table.records[records[0] - 1].text.substr(1), table.delimiter);
        if (usual > 1 && comment.size() >= usual && is_header(comment, {}, known)) headings = comment;
    }
    for (std::size_t k = 0; k < std::min(records.size(), most_titles); ++k) {
        const Cells row = table.cells(records[k]),
                    next = k + 1 < records.size() ? table.cells(records[k + 1]) : Cells{};
        const bool is_full = 2 * filled_width(row) > usual;
        if ((is_full || row.size() + 1 == next.size()) && is_header(row, next, known)) {
            headings = row;
            if (row.size() + 1 == next.size()) headings.insert(headings.begin(), "");  // As R's write.table has it.
            records.erase(records.begin(), records.begin() + k + 1);
            break;
        }
        if (is_full && std::ranges::any_of(row, [&](const std::string& cell) { return known.has(cell); })) break;
    }
    if (headings.empty() && !widths.empty()) headings.resize(std::ranges::max(widths));
    return columns_of(std::move(table), std::move(headings), std::move(records));
}

std::optional<std::pair<std::size_t, std::size_t>> headed_regulations(const ColumnTable& table,
                                                                      const std::vector<std::size_t>& scores) {
    // OmniPath has each of them twice: as a protein's accession and as a symbol.
    const auto best = [&](const auto& is_headed) {
        std::optional<std::size_t> column;
        for (std::size_t c = 0; c < scores.size(); ++c) {
            if (is_headed(table.headings[c]) && (!column || scores[c] > scores[*column])) column = c;
        }
        return column;
    };
    const auto regulators = best(heads_regulators);
    auto targets = best(heads_targets);
    if (!targets && regulators && scores[*regulators] > 0)
        targets = best([](const std::string& heading) { return heads_genes(heading) && !heads_regulators(heading); });
    if (!regulators || !targets) return std::nullopt;
    return std::pair(*regulators, *targets);
}

}  // namespace rewired
