#include <algorithm>
#include <unordered_map>

#include "module.hpp"

namespace rewired::python {
namespace {

using TextColumns = std::vector<std::pair<std::string, Texts>>;

template <typename Value>
Value field(nb::handle object, const char* name) {
    return nb::cast<Value>(object.attr(name));
}

/// Never converts, since the memory must be the caller's.
template <typename Value>
std::span<const Value> borrowed(nb::handle array) {
    const auto view = nb::cast<nb::ndarray<const Value, nb::ndim<1>, nb::c_contig>>(array, false);
    return {view.data(), view.size()};
}

SampleTable sample_table(TextColumns columns) {
    SampleTable table;
    for (auto& [name, cells] : columns) {
        table.column_names.push_back(name);
        table.columns.push_back(std::move(cells));
    }
    return table;
}

binding::Axis axis_of(nb::handle axis) {
    return {field<Texts>(axis, "names"), field<bool>(axis, "numbered"),
            sample_table(field<TextColumns>(axis, "annotations"))};
}

binding::DenseCells dense_cells(nb::handle array) {
    const auto view = nb::cast<nb::ndarray<nb::ro, nb::ndim<2>>>(array, false);
    binding::DenseCells cells{static_cast<const double*>(view.data()), view.stride(0), view.stride(1)};
    if (view.dtype() == nb::dtype<float>()) cells.first = static_cast<const float*>(view.data());
    return cells;
}

binding::SparseCells sparse_cells(nb::handle cells) {
    const auto starts = borrowed<std::int64_t>(cells.attr("starts"));
    binding::SparseCells sparse{{},
                                borrowed<std::int32_t>(cells.attr("indices")),
                                std::vector(starts.begin(), starts.end()),
                                field<bool>(cells, "by_column")};
    const nb::object values = cells.attr("values");
    if (field<std::size_t>(values, "itemsize") == sizeof(float)) {
        sparse.values = borrowed<float>(values);
    } else {
        sparse.values = borrowed<double>(values);
    }
    return sparse;
}

binding::HeldMatrix held_matrix(nb::handle matrix) {
    binding::HeldMatrix held{.origin = field<std::string>(matrix, "origin"),
                             .kind = field<binding::HeldMatrix::Kind>(matrix, "kind"),
                             .rows = axis_of(matrix.attr("rows")),
                             .columns = axis_of(matrix.attr("columns")),
                             .note = field<std::string>(matrix, "note")};
    const nb::object cells = matrix.attr("cells");
    if (nb::hasattr(cells, "by_column")) {
        held.cells = sparse_cells(cells);
    } else {
        held.cells = dense_cells(cells);
    }
    return held;
}

/// Names repeat down a column, so each is made once.
nb::object column_to_python(const Texts& texts, bool has_na) {
    std::unordered_map<std::string_view, nb::object> made;
    if (has_na) made["NA"] = nb::none();
    nb::list list;
    for (const std::string& text : texts) {
        nb::object& object = made[text];
        if (!object) object = text_to_python(text);
        list.append(object);
    }
    return list;
}

template <typename Value>
nb::object column_to_python(const std::vector<Value>& values, bool) {
    nb::object array =
        nb::module_::import_("numpy").attr("empty")(values.size(), std::is_same_v<Value, bool> ? "bool"
                                                                   : std::is_integral_v<Value> ? "int64"
                                                                                               : "float64");
    std::copy(values.begin(), values.end(), nb::cast<nb::ndarray<Value>>(array, false).data());
    return array;
}

}  // namespace

nb::str text_to_python(std::string_view text) {
    return nb::steal<nb::str>(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace"));
}

nb::dict table_to_python(const Table& table) {
    nb::dict columns;
    for (const Column& column : table.columns) {
        columns[text_to_python(column.name)] =
            std::visit([&](const auto& values) { return column_to_python(values, column.has_na); }, column.values);
    }
    return columns;
}

binding::Call call_from_python(nb::handle call) {
    binding::Call result{.samples_have_row_names = field<bool>(call, "samples_have_row_names"),
                         .genes = field<std::optional<Texts>>(call, "genes"),
                         .regulators = field<std::optional<Texts>>(call, "regulators"),
                         .arguments = field<binding::Arguments>(call, "arguments"),
                         .command = field<std::string>(call, "command")};
    for (const nb::handle source : call.attr("expression")) {
        if (nb::hasattr(source, "cells")) {
            result.expression.emplace_back(held_matrix(source));
        } else {
            result.expression.emplace_back(nb::cast<std::filesystem::path>(source));
        }
    }
    if (auto samples = field<std::optional<TextColumns>>(call, "samples")) result.samples = sample_table(*samples);
    for (const auto [name, matrix] : field<nb::dict>(call, "omics")) {
        result.omics[nb::cast<std::string>(name)] = held_matrix(matrix);
    }
    for (const auto [name, columns] : field<nb::dict>(call, "tables"))
        result.tables[nb::cast<std::string>(name)] = sample_table(nb::cast<TextColumns>(columns));
    for (auto& [name, genes] : field<TextColumns>(call, "gene_sets")) result.gene_sets.push_back({name, "", genes});
    return result;
}

}  // namespace rewired::python
