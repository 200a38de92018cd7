#include <algorithm>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "io/formats/formats.hpp"
#include "io/matrix_shape.hpp"
#include "io/text/cells.hpp"
#include "io/text/vocabulary.hpp"

namespace rewired {
namespace {

using std::filesystem::path;

/// The file beside the matrix that has one of the words after the longest prefix of the matrix's name, as
/// GSM1_barcodes.tsv.gz has beside GSM1_matrix.mtx.gz.
path find_sibling(const Source& matrix, std::initializer_list<std::string_view> words) {
    const std::string matrix_name = lower_case(matrix.path.filename().string());
    path best;
    std::pair<std::size_t, bool> best_rank;
    for (const path& file : folder_entries(matrix.path.parent_path())) {
        const std::string name = lower_case(file.filename().string());
        for (const std::string_view word : words) {
            const std::size_t place = name.rfind(word);
            if (place == std::string::npos || !matrix_name.starts_with(name.substr(0, place)) ||
                name.find(".mtx") != std::string::npos)
                continue;
            const std::pair rank(place + 1, name.substr(place + word.size()).starts_with('.'));
            if (rank > best_rank) std::tie(best, best_rank) = std::pair(file, rank);
        }
    }
    if (best.empty() || matrix.path.empty()) {
        refuse(
            "{} is a Matrix Market file, which has no names. Put {}.tsv beside it, with the same prefix if the matrix "
            "has one.",
            matrix.origin, *words.begin());
    }
    return best;
}

/// The first three columns of a file of names.
std::vector<Cells> read_name_columns(const path& file, std::string_view role, ReadingLog& log) {
    const Source source = open_source(file, role, log);
    const Bytes text = text_of(source);
    TextTable table = cut_into_rows(source.origin, text);
    if (table.delimiter == ' ') table = cut_into_rows(source.origin, text, '\t');  // Names may hold spaces.
    std::vector<Cells> columns(3);
    for (std::size_t record = 0; record < table.records.size(); ++record) {
        Cells cells = table.cells(record);
        if (record == 0 && (kind_of_heading(cells[0]) != Heading::unknown || cells[0] == "x")) continue;
        cells.resize(columns.size());
        for (std::size_t c = 0; c < columns.size(); ++c) columns[c].push_back(std::move(cells[c]));
    }
    return columns;
}

}  // namespace

path find_matrix_market(const path& folder) {
    const std::vector<path> entries = folder_entries(folder);
    Cells matrices;
    for (const path& entry : entries) {
        const std::string name = entry.filename().string();
        if (lower_case(name).ends_with(".mtx") || lower_case(entry.stem().string()).ends_with(".mtx"))
            matrices.push_back(name);
    }
    if (matrices.size() == 1) return folder / matrices[0];
    if (!matrices.empty())
        refuse("the folder {} has several matrices: {}. Give one of them.", valid_utf8(folder.string()),
               valid_utf8(examples(matrices)));
    // Cell Ranger puts the matrix in a folder of outputs, and its early versions in a folder for the genome.
    const path inner = entries.size() == 1 ? entries[0] : folder / "filtered_feature_bc_matrix";
    std::error_code absent;
    return is_directory(symlink_status(inner, absent)) ? find_matrix_market(inner) : path();
}

GivenMatrix read_matrix_market(const Source& source, std::string_view text, ReadingLog& log) {
    std::vector<Cells> features = read_name_columns(find_sibling(source, {"features", "genes"}), "features", log);
    std::vector<Cells> barcodes = read_name_columns(find_sibling(source, {"barcodes", "cells"}), "barcodes", log);
    if (filled_width(features[1]) == 0 || features[1] == features[0]) features[1].clear();
    GivenMatrix matrix{.cells = {source.origin, std::move(features[0]), std::move(features[1]), std::move(barcodes[0])},
                       .orientation = "genes",
                       .format = "a 10x Matrix Market file"};
    read_market_entries(text, matrix.cells);
    keep_gene_expression(matrix.cells, features[2], log);
    return matrix;
}

void keep_gene_expression(Expression& cells, const Cells& types, ReadingLog& log) {
    std::vector<bool> is_gene;
    for (const std::string& type : types) is_gene.push_back(lower_case(type) == "gene expression");
    const auto others = std::ranges::count(is_gene, false);
    if (others == 0 || others == types.size() || types.size() != cells.genes.size()) return;
    keep_sparse_genes(cells, is_gene);
    const std::string& example = types[std::ranges::find(is_gene, false) - is_gene.begin()];
    log.notes.push_back(fmt::format("Left out {} of {} of other types than Gene Expression, such as {}.",
                                    count_of(others, "feature"), cells.origin, shown(example)));
}

}  // namespace rewired
