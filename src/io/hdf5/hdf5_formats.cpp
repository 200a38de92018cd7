#include "io/hdf5/hdf5_formats.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "io/formats/formats.hpp"
#include "io/matrix_shape.hpp"
#include "io/text/cells.hpp"

namespace rewired {
namespace {

/// Cell Ranger 3 and later write the group "matrix", and earlier versions one group for each genome.
GivenMatrix read_tenx_h5(const Hdf5Node& group, const std::string& origin, ReadingLog& log) {
    const bool has_features = group.has("features");
    GivenMatrix matrix{.cells = {.origin = origin,
                                 .genes = group.at("barcodes").texts(),
                                 .samples = group.at(has_features ? "features/id" : "genes").texts()},
                       .orientation = "genes",
                       .format = "a 10x HDF5 file"};
    read_compressed_rows(group, matrix.cells);
    transpose(matrix);
    matrix.cells.aliases = group.at(has_features ? "features/name" : "gene_names").texts();
    check_structure(matrix.cells);
    if (group.has("features/feature_type"))
        keep_gene_expression(matrix.cells, group.at("features/feature_type").texts(), log);
    return matrix;
}

GivenMatrix read_loom(const Hdf5Node& root, const std::string& origin) {
    const auto names = [&](const std::string& usual, const std::string& from_anndata) {
        return root.at(root.has(usual) ? usual : from_anndata).texts();
    };
    GivenMatrix matrix{.cells = {.origin = origin,
                                 .genes = names("row_attrs/Gene", "row_attrs/var_names"),
                                 .samples = names("col_attrs/CellID", "col_attrs/obs_names")},
                       .orientation = "genes",
                       .column_annotations = {origin},
                       .format = "a Loom file"};
    read_dense_array(root.at("matrix"), matrix.cells);
    const Hdf5Node columns = root.at("col_attrs");
    for (const std::string& name : columns.children()) {
        if (columns.at(name).shape() != std::vector{matrix.cells.samples.size()}) continue;
        Cells texts = columns.at(name).texts();
        if (texts.empty()) continue;
        matrix.column_annotations.column_names.push_back(as_name(name));
        matrix.column_annotations.columns.push_back(std::move(texts));
    }
    return matrix;
}

}  // namespace

void read_compressed_rows(const Hdf5Node& group, Expression& cells) {
    cells.gene_starts = group.at("indptr").numbers<std::int64_t>();
    if (cells.gene_starts.empty()) group.refuse_damage("has no row starts");
    cells.sample_indices = group.at("indices").numbers<std::int32_t>();
    cells.values = group.at("data").numbers<double>();
    check_structure(cells);
}

void read_dense_array(const Hdf5Node& array, Expression& cells) {
    if (array.shape() != std::vector{cells.genes.size(), cells.samples.size()})
        array.refuse_damage("does not have the shape that its names have");
    cells.values = array.numbers<double>();
    check_structure(cells);
}

bool is_hdf5(std::string_view bytes) {
    return bytes.starts_with("\x89HDF\r\n\x1a\n");
}

GivenMatrix read_hdf5(const Source& source, const Options& options, ReadingLog& log) {
    const Hdf5Node root(source);
    if (root.has("obs") && root.has("var")) return read_h5ad(root, source.origin, options, log);
    if (!options.layer.empty())
        refuse("{} is not an AnnData file, so it has no layers. Leave out --layer.", source.origin);
    if (root.has("matrix") && root.has("row_attrs")) return read_loom(root, source.origin);
    Cells matrices = root.children();
    std::erase_if(matrices, [&](const std::string& name) {
        return !root.has(name + "/barcodes") || !root.has(name + "/indptr");
    });
    if (matrices.size() == 1) return read_tenx_h5(root.at(matrices[0]), source.origin, log);
    refuse(
        "{} is an HDF5 file, but not AnnData, Loom or a 10x matrix of one genome: it holds {}. Save the data as .h5ad.",
        source.origin, valid_utf8(examples(root.children())));
}

}  // namespace rewired
