#include <algorithm>

#include "base/fail.hpp"
#include "io/hdf5/hdf5_formats.hpp"
#include "io/text/cells.hpp"
#include "io/text/text_table.hpp"

namespace rewired {
namespace {

std::string first_attribute(const Hdf5Node& node, const std::string& name) {
    const Cells words = node.attribute(name);
    return words.empty() ? "" : words[0];
}

/// An array, or a nullable one: a group of values and a mask.
Cells array_texts(const Hdf5Node& array) {
    if (!array.is_group()) return array.texts();
    if (!array.has("values") || !array.has("mask")) return {};
    Cells texts = array.at("values").texts();
    const auto is_missing = array.at("mask").numbers<std::int32_t>();
    for (std::size_t k = 0; k < std::min(texts.size(), is_missing.size()); ++k) {
        if (is_missing[k] != 0) texts[k].clear();
    }
    return texts;
}

Cells decoded(const Hdf5Node& codes, const Hdf5Node& categories) {
    const Cells names = array_texts(categories);
    Cells texts;
    for (const std::int32_t code : codes.numbers<std::int32_t>()) {
        if (code >= std::ssize(names)) codes.refuse_damage("has a code without a category");
        texts.push_back(code < 0 ? "" : names[code]);
    }
    return texts;
}

/// Empty for a column that cannot be text.
Cells frame_column(const Hdf5Node& frame, const std::string& key) {
    const Hdf5Node column = frame.at(key);
    if (column.is_group() && column.has("codes")) return decoded(column.at("codes"), column.at("categories"));
    if (frame.has("__categories/" + key)) return decoded(column, frame.at("__categories/" + key));  // anndata 0.7
    return array_texts(column);
}

/// Each name with its key in the file. From anndata 0.14 on, the names may be an array, and the keys numbered.
using Members = std::vector<std::pair<std::string, std::string>>;

Members numbered_members(const Hdf5Node& names, std::string_view prefix) {
    Members members;
    for (std::string& name : array_texts(names))
        members.emplace_back(std::move(name), fmt::format("{}_{}", prefix, members.size()));
    return members;
}

Members own_members(const Cells& keys) {
    Members members;
    for (const std::string& key : keys) members.emplace_back(as_name(key), key);
    return members;
}

/// The index of a data frame, and its other columns.
std::pair<Cells, SampleTable> read_frame(const Hdf5Node& frame, const std::string& origin) {
    if (!frame.is_group())
        refuse("{} was written by anndata 0.6 or earlier. Read and save it with a newer version.", origin);
    const std::string position = first_attribute(frame, "df:index"), name = first_attribute(frame, "_index");
    const std::string index = !position.empty() ? "column_" + position : name.empty() ? "_index" : name;
    Cells names = frame_column(frame, index);
    SampleTable table{origin};
    for (const auto& [heading, key] : position.empty() ? own_members(frame.attribute("column-order"))
                                                       : numbered_members(frame.at("columns"), "column")) {
        Cells column = (position.empty() || key != index) && frame.has(key) ? frame_column(frame, key) : Cells{};
        if (column.size() != names.size()) continue;
        table.column_names.push_back(heading);
        table.columns.push_back(std::move(column));
    }
    return {std::move(names), std::move(table)};
}

std::vector<std::pair<std::string, Hdf5Node>> list_layers(const Hdf5Node& root) {
    std::vector<std::pair<std::string, Hdf5Node>> layers;
    if (root.has("X")) layers.emplace_back("X", root.at("X"));
    if (root.has("layers")) {
        const Hdf5Node group = root.at("layers");
        const bool is_numbered = first_attribute(group, "encoding-version") == "0.2.0";
        for (const auto& [name, key] :
             is_numbered ? numbered_members(group.at("keys"), "item") : own_members(group.children()))
            layers.emplace_back(name, group.at(key));
    }
    if (root.has("raw/X")) layers.emplace_back("raw", root.at("raw/X"));
    return layers;
}

}  // namespace

GivenMatrix read_h5ad(const Hdf5Node& root, const std::string& origin, const Options& options, ReadingLog& log) {
    const auto layers = list_layers(root);
    const std::size_t layer = choose_hdf5_layer(layers, origin, options, log);
    const Hdf5Node& values = layers[layer].second;
    const std::string encoding = first_attribute(values, "encoding-type") + first_attribute(values, "h5sparse_format");
    const bool is_gene_after_gene = values.is_group() && encoding.starts_with("csc");
    if (values.is_group() && !is_gene_after_gene && !encoding.starts_with("csr"))
        values.refuse_damage("is neither a CSR nor a CSC matrix");

    GivenMatrix matrix{.cells = {origin}, .orientation = "genes", .format = "an AnnData file"};
    const bool is_raw = layer + 1 == layers.size() && root.has("raw/X");  // It has genes of its own.
    std::tie(matrix.cells.genes, matrix.row_annotations) = read_frame(root.at(is_raw ? "raw/var" : "var"), origin);
    std::tie(matrix.cells.samples, matrix.column_annotations) = read_frame(root.at("obs"), origin);
    read_hdf5_values(values, is_gene_after_gene, matrix.cells);
    return matrix;
}

}  // namespace rewired
