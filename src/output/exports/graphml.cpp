#include "output/exports/graphml.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <pugixml.hpp>
#include <set>
#include <sstream>

#include "base/markup.hpp"
#include "base/progress.hpp"
#include "output/exports/leading_rows.hpp"
#include "output/folder/tsv_writer.hpp"

namespace rewired {
namespace {

/// Nodes, or edges if there are `targets`, with a row of data for each.
struct GraphPart {
    Texts ids;
    Table data;
    Texts targets{};
};

/// Prints one element at a time, since a tree of a million edges would take gigabytes.
class GraphWriter {
public:
    std::ostringstream out;

    /// Declares each column once, however many of the tables have it.
    void write_keys(const std::vector<GraphPart>& parts, const char* domain) {
        constexpr std::array types = {"string", "double", "int", "boolean"};
        std::set<std::string_view> declared;
        for (const GraphPart& part : parts) {
            for (const Column& column : part.data.columns) {
                if (!declared.insert(column.name).second) continue;
                pugi::xml_node key = start("key", {{"id", key_of(domain, column)},
                                                   {"for", domain},
                                                   {"attr.name", column.name},
                                                   {"attr.type", types[column.values.index()]}});
                key.print(out, "  ", pugi::format_indent, pugi::encoding_utf8, 1);
            }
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

std::string graph_text(const std::vector<GraphPart>& nodes, const std::vector<GraphPart>& edges, bool directed) {
    GraphWriter writer;
    writer.out << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                  "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n";
    writer.write_keys(nodes, "node");
    writer.write_keys(edges, "edge");
    writer.out << fmt::format("  <graph id=\"rewired\" edgedefault=\"{}\">\n", directed ? "directed" : "undirected");
    for (const auto& [ids, data, no_targets] : nodes) {
        for (std::size_t row = 0; row < ids.size(); ++row) writer.write_row("node", {{"id", ids[row]}}, data, row);
    }
    for (const auto& [sources, data, targets] : edges) {
        for (std::size_t row = 0; row < sources.size(); ++row)
            writer.write_row("edge", {{"source", sources[row]}, {"target", targets[row]}}, data, row);
    }
    writer.out << "  </graph>\n</graphml>\n";
    return std::move(writer.out).str();
}

GraphPart selected_links(const Table& table, const char* from, const char* to) {
    const Table rows = excerpt_of(table, leading_rows(table, 0, table.rows()));
    return {rows.get<Texts>(from), without_columns(rows, {from, to, "selected"}), rows.get<Texts>(to)};
}

/// The module that each of these genes is a member of, or nothing.
Texts modules_of(const Texts& genes, const Table& module_genes) {
    std::map<std::string_view, std::string_view> module_of;
    for (std::size_t row = 0; row < module_genes.rows(); ++row) {
        if (module_genes.get<Numbers>("weight")[row] != 0)
            module_of[module_genes.get<Texts>("gene")[row]] = module_genes.get<Texts>("module")[row];
    }
    Texts modules;
    for (const std::string& gene : genes) modules.emplace_back(module_of[gene]);
    return modules;
}

/// The genes among `wanted`, which are taken out of it, with their rows of genes.tsv and a label to show.
GraphPart gene_nodes(const Results& results, std::map<std::string, std::int64_t>& wanted) {
    std::vector<std::size_t> rows;
    const Texts& all = results.genes().get<Texts>("gene");
    for (std::size_t row = 0; row < all.size(); ++row) {
        if (wanted.erase(all[row]) > 0) rows.push_back(row);
    }
    Table data = without_columns(excerpt_of(results.genes(), rows), {"name"});
    const Texts names = data.get<Texts>("gene");
    std::ranges::find(data.columns, "gene", &Column::name)->name = "name";
    Texts labels = data.find("symbol") != nullptr ? data.get<Texts>("symbol") : names;
    for (std::size_t row = 0; row < names.size(); ++row) {
        if (labels[row].empty()) labels[row] = names[row];
    }
    data.set({"label", labels});
    if (const auto members = results.tables.find("module_genes"); members != results.tables.end())
        data.set({"module", modules_of(names, members->second)});
    return {names, data};
}

/// The omics features that have no row among the genes.
GraphPart feature_nodes(const std::map<std::string, std::int64_t>& degrees) {
    Texts names;
    Integers counts;
    for (const auto& [name, degree] : degrees) {
        names.push_back(name);
        counts.push_back(degree);
    }
    return {names, {{{"name", names}, {"label", names}, {"degree", counts}, {"layer", Texts(names.size(), "omics")}}}};
}

}  // namespace

std::string graphml_text(const Results& results) {
    const GraphPart edges = selected_links(results.edges(), "source", "target");
    std::map<std::string, std::int64_t> degrees;
    for (const Texts* ends : {&edges.ids, &edges.targets}) {
        for (const std::string& name : *ends) ++degrees[name];
    }
    const GraphPart genes = gene_nodes(results, degrees);
    const bool directed = std::ranges::count(edges.data.get<Texts>("direction"), "none") < std::ssize(edges.ids);
    return graph_text({genes, feature_nodes(degrees)}, {edges}, directed);
}

std::string module_graphml_text(const Results& results) {
    const Table& table = results.tables.at("modules");
    const Table rows = excerpt_of(table, leading_rows(table, table.rows(), table.rows()));
    GraphPart modules{rows.get<Texts>("module"), without_columns(rows, {"label"})};
    modules.data.set({"gene_set", rows.get<Texts>("label")});
    modules.data.set({"label", modules.ids});
    GraphPart pairs = selected_links(results.tables.at("module_pairs"), "first", "second");
    GraphPart moves = selected_links(results.tables.at("module_genes"), "module", "gene");
    // A gene may be called M1.
    for (Texts* names : {&modules.ids, &pairs.ids, &pairs.targets, &moves.ids}) {
        for (std::string& name : *names) name.insert(0, "module ");
    }
    std::map<std::string, std::int64_t> moved;
    for (const std::string& gene : moves.targets) ++moved[gene];
    return graph_text({modules, gene_nodes(results, moved)}, {pairs, moves}, false);
}

}  // namespace rewired
