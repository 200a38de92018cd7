#include "io/hdf5/hdf5_formats.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "io/formats/formats.hpp"
#include "io/hdf5/hdf5_library.hpp"
#include "io/layer_choice.hpp"
#include "io/matrix_shape.hpp"
#include "io/text/cells.hpp"
#include "io/text/long_table.hpp"
#include "io/text/row_sample.hpp"
#include "io/text/vocabulary.hpp"

namespace rewired {
namespace {

/// Cell Ranger 3 and later write the group "matrix", and earlier versions one group for each genome.
GivenMatrix read_tenx_h5(const Hdf5Node& group, const std::string& origin) {
    const bool has_features = group.has("features");
    GivenMatrix matrix{.cells = {.origin = origin,
                                 .genes = group.at(has_features ? "features/id" : "genes").texts(),
                                 .aliases = group.at(has_features ? "features/name" : "gene_names").texts(),
                                 .samples = group.at("barcodes").texts()},
                       .orientation = "genes",
                       .format = "a 10x HDF5 file"};
    read_hdf5_values(group, false, matrix.cells);
    if (group.has("features/feature_type"))
        matrix.row_annotations = {origin, {"type"}, {group.at("features/feature_type").texts()}};
    return matrix;
}

/// The attributes that have a cell for each row or column.
SampleTable loom_attributes(const Hdf5Node& group, std::size_t size, const std::string& origin) {
    SampleTable table{origin};
    for (const std::string& name : group.children()) {
        const Hdf5Node attribute = group.at(name);
        Cells texts = attribute.is_group() || attribute.shape() != std::vector{size} ? Cells{} : attribute.texts();
        if (texts.empty()) continue;
        table.column_names.push_back(as_name(name));
        table.columns.push_back(std::move(texts));
    }
    return table;
}

/// Loom leaves the name of this attribute open. It is the usual one, or else the text that tells most lines apart.
Cells loom_names(const SampleTable& attributes, const Cells& usual, const Hdf5Node& group) {
    if (attributes.columns.empty()) group.refuse_damage("has no names");
    std::size_t best = 0;
    std::tuple<bool, bool, std::size_t, bool> best_rank;
    for (std::size_t c = 0; c < attributes.columns.size(); ++c) {
        const Cells& cells = attributes.columns[c];
        const std::string& heading = attributes.column_names[c];
        const bool is_headed =
            kind_of_heading(heading) != Heading::unknown && kind_of_heading(heading) < Heading::description;
        const std::tuple rank(is_among(heading, usual), is_headed || content_of(cells) == Content::text,
                              count_distinct(cells), is_headed);
        if (rank > best_rank) std::tie(best, best_rank) = std::pair(c, rank);
    }
    return attributes.columns[best];
}

GivenMatrix read_loom(const Hdf5Node& root, const std::string& origin, const Options& options, ReadingLog& log) {
    std::vector<std::pair<std::string, Hdf5Node>> layers = {{"matrix", root.at("matrix")}};
    for (const std::string& name : root.has("layers") ? root.at("layers").children() : Cells{})
        layers.emplace_back(name, root.at("layers/" + name));
    const Hdf5Node values = layers[choose_hdf5_layer(layers, origin, options, log)].second;
    const std::vector<std::size_t> shape = values.shape();
    if (shape.size() != 2) values.refuse_damage("is not a matrix");
    const Hdf5Node rows = root.at("row_attrs"), columns = root.at("col_attrs");
    GivenMatrix matrix{.orientation = "genes",
                       .row_annotations = loom_attributes(rows, shape[0], origin),
                       .column_annotations = loom_attributes(columns, shape[1], origin),
                       .format = "a Loom file"};
    matrix.cells = {.origin = origin,
                    .genes = loom_names(matrix.row_annotations, {"Gene", "var_names"}, rows),
                    .samples = loom_names(matrix.column_annotations, {"CellID", "obs_names"}, columns)};
    read_hdf5_values(values, true, matrix.cells);
    return matrix;
}

void read_dense_array(const Hdf5Node& array, bool is_gene_after_gene, Expression& cells) {
    const std::size_t genes = cells.genes.size(), samples = cells.samples.size();
    const auto [rows, columns] = is_gene_after_gene ? std::pair(genes, samples) : std::pair(samples, genes);
    if (array.shape() != std::vector{rows, columns}) array.refuse_damage("does not have the shape that its names have");
    allocate_values(cells, array.size());
    const std::size_t width = std::clamp<std::size_t>(columns, 1, hdf5_block / 64), height = hdf5_block / width;
    for (std::size_t top = 0; top < rows; top += height) {
        for (std::size_t left = 0; left < columns; left += width) {
            const std::size_t down = std::min(height, rows - top), across = std::min(width, columns - left);
            const std::span tile = array.block<double>({top, left}, {down, across});
            for (std::size_t row = 0; is_gene_after_gene && row < down; ++row)
                std::copy_n(&tile[row * across], across, &cells.values[(top + row) * samples + left]);
            for (std::size_t column = 0; !is_gene_after_gene && column < across; ++column) {
                double* const gene = &cells.values[(left + column) * samples + top];
                for (std::size_t row = 0; row < down; ++row) gene[row] = tile[row * across + column];
            }
        }
    }
}

}  // namespace

void read_hdf5_values(const Hdf5Node& stored, bool is_gene_after_gene, Expression& cells) {
    if (!stored.is_group()) return read_dense_array(stored, is_gene_after_gene, cells);
    const Hdf5Node indices = stored.at("indices"), data = stored.at("data");
    std::vector<std::int64_t> starts = stored.at("indptr").numbers<std::int64_t>();
    if (starts.empty() || data.size() != indices.size()) stored.refuse_damage("has parts that do not fit together");
    if (is_gene_after_gene) {
        cells.gene_starts = std::move(starts);
        cells.sample_indices = indices.numbers<std::int32_t>();
        cells.values = data.numbers<double>();
        return;
    }
    store_columns(cells,
                  {starts, data.size(),
                   [&](std::size_t begin, std::size_t count) { return indices.block<std::int32_t>({begin}, {count}); },
                   [&](std::size_t begin, std::size_t count) { return data.block<double>({begin}, {count}); }});
}

std::size_t choose_hdf5_layer(const std::vector<std::pair<std::string, Hdf5Node>>& layers, const std::string& origin,
                              const Options& options, ReadingLog& log) {
    constexpr std::size_t most = 20'000;
    std::vector<LayerSample> samples;
    for (const auto& [name, stored] : layers) {
        samples.push_back({name});
        if (layers.size() == 1 || !options.layer.empty()) continue;
        const Hdf5Node array = stored.is_group() ? stored.at("data") : stored;
        std::vector<std::size_t> sizes = array.shape();
        if (array.size() == 0 || sizes.empty() || sizes.size() > 2) continue;
        sizes.back() = std::min(sizes.back(), most);
        if (sizes.size() == 2) sizes[0] = std::min(sizes[0], hdf5_block / 8 / sizes[1]);
        const std::span values = array.block<double>(std::vector<std::size_t>(sizes.size()), sizes);
        samples.back().values.assign(values.begin(), values.end());
    }
    const LayerChoice choice = choose_layer(samples, options.layer, origin);
    if (!choice.note.empty()) log.notes.push_back(choice.note);
    return choice.layer;
}

bool is_hdf5(std::string_view bytes) {
    return bytes.starts_with("\x89HDF\r\n\x1a\n");
}

GivenMatrix read_hdf5(const Source& source, const Options& options, ReadingLog& log) {
    const Hdf5Node root(source);
    if (root.has("obs") && root.has("var")) return read_h5ad(root, source.origin, options, log);
    if (root.has("matrix") && root.has("row_attrs")) return read_loom(root, source.origin, options, log);
    refuse_layer(source.origin, options);
    Cells matrices = root.children();
    std::erase_if(matrices, [&](const std::string& name) {
        return !root.has(name + "/barcodes") || !root.has(name + "/indptr");
    });
    if (matrices.size() == 1) return read_tenx_h5(root.at(matrices[0]), source.origin);
    refuse(
        "{} is an HDF5 file, but not AnnData, Loom or a 10x matrix of one genome: it holds {}. Save the data as .h5ad.",
        source.origin, valid_utf8(examples(root.children())));
}

}  // namespace rewired
