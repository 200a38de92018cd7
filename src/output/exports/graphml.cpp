#include "output/exports/graphml.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <pugixml.hpp>
#include <sstream>

#include "base/markup.hpp"
#include "base/progress.hpp"
#include "output/exports/edge_rows.hpp"
#include "output/folder/tsv_writer.hpp"

namespace rewired {
namespace {

/// Prints one element at a time, since a tree of a million edges would take gigabytes.
class GraphWriter {
public:
    std::ostringstream out;

    void write_keys(const Table& table, const char* domain) {
        constexpr std::array types = {"string", "double", "int", "boolean"};
        for (const Column& column : table.columns) {
            pugi::xml_node key = start("key", {{"id", key_of(domain, column)},
                                               {"for", domain},
                                               {"attr.name", column.name},
                                               {"attr.type", types[column.values.index()]}});
            key.print(out, "  ", pugi::format_indent, pugi::encoding_utf8, 1);
        }
    }

    void write_row(const char* domain, std::initializer_list<std::pair<const char*, std::string>> attributes,
                   const Table& table, std::size_t row) {
        check_cancelled();
        pugi::xml_node element = start(domain, attributes);
        for (const Column& column : table.columns) {
            const std::string value =
                std::visit([&](const auto& values) { return text_of(values[row]); }, column.values);
            if (value.empty()) continue;
            pugi::xml_node data = element.append_child("data");
            data.append_attribute("key") = key_of(domain, column).c_str();
            data.text() = value.c_str();
        }
        element.print(out, "  ", pugi::format_indent, pugi::encoding_utf8, 2);
    }

private:
    static std::string key_of(const char* domain, const Column& column) { return domain + ("_" + column.name); }
    static std::string text_of(const std::string& text) { return without_controls(text); }
    static std::string text_of(std::int64_t integer) { return std::to_string(integer); }
    static std::string text_of(bool flag) { return flag ? "true" : "false"; }
    static std::string text_of(double number) {
        std::string text;
        if (std::isfinite(number)) append_number(text, number);
        return text;
    }

    pugi::xml_node start(const char* name, std::initializer_list<std::pair<const char*, std::string>> attributes) {
        document_.reset();
        pugi::xml_node element = document_.append_child(name);
        for (const auto& [key, value] : attributes) element.append_attribute(key) = without_controls(value).c_str();
        return element;
    }

    pugi::xml_document document_;
};

Table without_columns(Table table, std::initializer_list<std::string_view> names) {
    std::erase_if(table.columns, [&](const Column& column) { return std::ranges::count(names, column.name) > 0; });
    return table;
}

/// The rows of `genes` that these edges touch, and the omics features that have no row there.
std::pair<Table, Table> nodes_of(const Table& edges, const Table& genes) {
    std::map<std::string, std::int64_t> degrees;
    for (const char* end : {"source", "target"}) {
        for (const std::string& name : edges.get<Texts>(end)) ++degrees[name];
    }
    std::vector<std::size_t> rows;
    const Texts& names = genes.get<Texts>("gene");
    for (std::size_t row = 0; row < names.size(); ++row) {
        if (degrees.erase(names[row]) > 0) rows.push_back(row);
    }
    Table known = without_columns(genes.take(rows), {"name"});
    std::ranges::find(known.columns, "gene", &Column::name)->name = "name";

    Texts features;
    Integers feature_degrees;
    for (const auto& [name, degree] : degrees) {
        features.push_back(name);
        feature_degrees.push_back(degree);
    }
    Table others{{{"name", features}, {"degree", feature_degrees}}};
    if (known.find("layer") != nullptr) others.set({"layer", Texts(features.size(), "omics")});
    return {known, others};
}

}  // namespace

std::string graphml_text(const Results& results) {
    const Table edges = results.edges().take(leading_edge_rows(results.edges(), 0, results.edges().rows()));
    const Table edge_data = without_columns(edges, {"source", "target", "selected"});
    const auto [genes, features] = nodes_of(edges, results.genes());
    const bool directed = std::ranges::count(edges.get<Texts>("direction"), "none") < edges.rows();

    GraphWriter writer;
    writer.out << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                  "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n";
    writer.write_keys(genes, "node");
    writer.write_keys(edge_data, "edge");
    writer.out << fmt::format("  <graph id=\"rewired\" edgedefault=\"{}\">\n", directed ? "directed" : "undirected");
    for (const Table* nodes : {&genes, &features}) {
        const Texts& names = nodes->get<Texts>("name");
        for (std::size_t row = 0; row < names.size(); ++row)
            writer.write_row("node", {{"id", names[row]}}, *nodes, row);
    }
    const Texts& sources = edges.get<Texts>("source");
    const Texts& targets = edges.get<Texts>("target");
    for (std::size_t row = 0; row < edges.rows(); ++row) {
        writer.write_row("edge", {{"source", sources[row]}, {"target", targets[row]}}, edge_data, row);
    }
    writer.out << "  </graph>\n</graphml>\n";
    return std::move(writer.out).str();
}

}  // namespace rewired
