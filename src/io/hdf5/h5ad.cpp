#include <algorithm>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "io/hdf5/hdf5_formats.hpp"
#include "io/matrix_shape.hpp"
#include "io/text/cells.hpp"
#include "io/text/text_table.hpp"
#include "io/text/vocabulary.hpp"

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
Cells frame_column(const Hdf5Node& frame, const std::string& name) {
    const Hdf5Node column = frame.at(name);
    if (column.is_group() && column.has("codes")) return decoded(column.at("codes"), column.at("categories"));
    if (frame.has("__categories/" + name)) return decoded(column, frame.at("__categories/" + name));  // anndata 0.7
    return array_texts(column);
}

Cells frame_index(const Hdf5Node& frame, const std::string& origin) {
    if (!frame.is_group())
        refuse("{} was written by anndata 0.6 or earlier. Read and save it with a newer version.", origin);
    const std::string name = first_attribute(frame, "_index");
    return frame_column(frame, name.empty() ? "_index" : name);
}

SampleTable read_obs(const Hdf5Node& obs, const std::string& origin, std::size_t samples) {
    SampleTable table{origin};
    for (const std::string& name : obs.attribute("column-order")) {
        Cells column = obs.has(name) ? frame_column(obs, name) : Cells{};
        if (column.size() != samples) continue;
        table.column_names.push_back(name);
        table.columns.push_back(std::move(column));
    }
    return table;
}

Cells read_symbols(const Hdf5Node& var, const Cells& genes) {
    for (const std::string& name : var.attribute("column-order")) {
        if (kind_of_heading(name) != Heading::gene_symbol || !var.has(name)) continue;
        Cells symbols = frame_column(var, name);
        if (symbols.size() == genes.size() && symbols != genes) return symbols;
    }
    return {};
}

/// The paths of the values and of their genes. `raw` has genes of its own.
std::pair<std::string, std::string> choose_layer(const Hdf5Node& root, const std::string& origin,
                                                 const std::string& wanted, ReadingLog& log) {
    Cells layers = root.has("layers") ? root.at("layers").children() : Cells{};
    if (std::ranges::count(layers, wanted) > 0) return {"layers/" + wanted, "var"};
    if (root.has("raw/X")) layers.emplace_back("raw");
    if (wanted == "raw" && root.has("raw/X")) return {"raw/X", "raw/var"};
    const std::string others = valid_utf8(examples(layers, 20));
    if ((wanted.empty() || wanted == "X") && root.has("X")) {
        if (wanted.empty() && !layers.empty())
            log.notes.push_back(fmt::format("The values are X of {}; --layer can choose {}.", origin, others));
        return {"X", "var"};
    }
    refuse("{} has no {}. {}", origin, wanted.empty() ? "X" : "layer " + shown(wanted),
           layers.empty() ? "It has no other layers." : "Give --layer one of " + others + ".");
}

}  // namespace

GivenMatrix read_h5ad(const Hdf5Node& root, const std::string& origin, const Options& options, ReadingLog& log) {
    const auto [values_path, genes_path] = choose_layer(root, origin, options.layer, log);
    const Hdf5Node values = root.at(values_path), var = root.at(genes_path), obs = root.at("obs");
    const std::string encoding = first_attribute(values, "encoding-type") + first_attribute(values, "h5sparse_format");
    const bool is_gene_after_gene = values.is_group() && encoding.starts_with("csc");
    if (values.is_group() && !is_gene_after_gene && !encoding.starts_with("csr"))
        values.refuse_damage("is neither a CSR nor a CSC matrix");

    GivenMatrix matrix{
        .cells = {.origin = origin, .genes = frame_index(var, origin), .samples = frame_index(obs, origin)},
        .orientation = "genes",
        .format = "an AnnData file"};
    if (!is_gene_after_gene) matrix.cells.genes.swap(matrix.cells.samples);
    (values.is_group() ? read_compressed_rows : read_dense_array)(values, matrix.cells);
    if (!is_gene_after_gene) transpose(matrix);
    matrix.cells.aliases = read_symbols(var, matrix.cells.genes);
    matrix.column_annotations = read_obs(obs, origin, matrix.cells.samples.size());
    return matrix;
}

}  // namespace rewired
