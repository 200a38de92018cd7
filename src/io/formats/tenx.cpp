#include <algorithm>
#include <map>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "io/formats/formats.hpp"
#include "io/samples/sample_names.hpp"
#include "io/text/cells.hpp"
#include "io/text/vocabulary.hpp"

namespace rewired {
namespace {

using std::filesystem::path;

bool is_market_name(const path& file) {
    return lower_case(file.filename().string()).find(".mtx") != std::string::npos;
}

/// The words of a file's name that say whose it is: those other than its role and its endings.
Cells owner_words(const path& file, std::string_view role) {
    std::string name = lower_case(file.filename().string());
    if (const std::size_t place = name.rfind(role); place != std::string::npos) name.replace(place, role.size(), ".");
    Cells words = name_words(name);
    while (!words.empty() && (is_file_ending(words.back()) || words.back() == "mtx")) words.pop_back();
    std::ranges::sort(words);
    return words;
}

/// The file of this role whose other words are all the matrix's, with as many as can be. So GSE9_barcodes_b.tsv goes
/// with GSE9_matrix_b.mtx, and GSE9_features.tsv serves every sample.
path find_sibling(const Source& matrix, std::initializer_list<std::string_view> roles) {
    const Cells own = owner_words(matrix.path, "matrix");
    const std::vector<path> files = folder_entries(matrix.path.parent_path());
    const bool is_alone = std::ranges::count_if(files, is_market_name) == 1;
    std::multimap<std::tuple<std::ptrdiff_t, std::ptrdiff_t>, path, std::greater<>> ranked;
    for (const path& file : files) {
        for (const std::string_view& role : roles) {
            if (is_market_name(file) || lower_case(file.filename().string()).find(role) == std::string::npos) continue;
            const Cells words = owner_words(file, role);
            const bool is_own = std::ranges::includes(own, words);
            if (is_own || (is_alone && std::ranges::includes(words, own)))
                ranked.emplace(std::tuple(is_own ? std::ssize(words) : -1, roles.begin() - &role), file);
        }
    }
    if (ranked.empty() || matrix.path.empty()) {
        refuse("{} is a Matrix Market file, which has no names. Put {}.tsv beside it, named like the matrix.",
               matrix.origin, *roles.begin());
    }
    const auto best = ranked.begin(), rival = std::next(best);
    if (rival != ranked.end() && rival->first == best->first && rival->second.stem() != best->second.filename()) {
        refuse("{} and {} could both hold the {} of {}. Put the three files of the matrix in a folder of their own.",
               valid_utf8(best->second.string()), valid_utf8(rival->second.string()), *roles.begin(), matrix.origin);
    }
    return best->second;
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
                       .row_annotations = {source.origin, {"type"}, {std::move(features[2])}},
                       .format = "a 10x Matrix Market file"};
    read_market_entries(text, matrix.cells);
    return matrix;
}

}  // namespace rewired
