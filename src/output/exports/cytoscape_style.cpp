#include "output/exports/cytoscape_style.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <pugixml.hpp>
#include <set>
#include <sstream>

#include "base/markup.hpp"
#include "output/exports/palette.hpp"

namespace rewired {
namespace {

using StyleEntries = std::vector<std::pair<std::string, std::string>>;

pugi::xml_node add_property(pugi::xml_node parent, const char* name, const char* usual) {
    pugi::xml_node property = parent.append_child("visualProperty");
    property.append_attribute("name") = name;
    property.append_attribute("default") = usual;
    return property;
}

void add_dependency(pugi::xml_node parent, const char* name) {
    pugi::xml_node dependency = parent.append_child("dependency");
    dependency.append_attribute("name") = name;
    dependency.append_attribute("value") = true;
}

pugi::xml_node add_mapping(pugi::xml_node property, const char* kind, const char* column, const char* type) {
    pugi::xml_node mapping = property.append_child(kind);
    mapping.append_attribute("attributeName") = column;
    mapping.append_attribute("attributeType") = type;
    return mapping;
}

void map_words(pugi::xml_node property, const char* column, const StyleEntries& entries) {
    pugi::xml_node mapping = add_mapping(property, "discreteMapping", column, "string");
    for (const auto& [word, value] : entries) {
        pugi::xml_node entry = mapping.append_child("discreteMappingEntry");
        entry.append_attribute("attributeValue") = without_controls(word).c_str();
        entry.append_attribute("value") = value.c_str();
    }
}

/// Sizes grow from `smallest` at zero to `largest` at `most`.
void map_size(pugi::xml_node property, const char* column, double most, double smallest, double largest) {
    pugi::xml_node mapping = add_mapping(property, "continuousMapping", column, "float");
    for (const auto& [at, size] : {std::pair(0.0, smallest), std::pair(most, largest)}) {
        pugi::xml_node point = mapping.append_child("continuousMappingPoint");
        point.append_attribute("attrValue").set_value(at, 6);
        for (const char* side : {"lesserValue", "equalValue", "greaterValue"}) point.append_attribute(side) = size;
    }
}

template <typename Values>
double largest_finite(const Values& values, double at_least) {
    for (const double value : values) at_least = std::isfinite(value) ? std::max(at_least, value) : at_least;
    return at_least;
}

/// The report gives the further layers its shapes in the same order.
StyleEntries layer_shapes(const Table& genes) {
    constexpr std::array shapes = {"RECTANGLE", "TRIANGLE", "HEXAGON"};
    const Texts& layers = genes.get<Texts>("layer");
    StyleEntries entries;
    for (const std::string& layer : std::set(layers.begin(), layers.end())) {
        if (layer != "expression" && layer != "omics")
            entries.emplace_back(layer, shapes[entries.size() % shapes.size()]);
    }
    entries.emplace_back("omics", "DIAMOND");
    return entries;
}

void style_nodes(pugi::xml_node node, const Table& genes) {
    add_dependency(node, "nodeSizeLocked");
    add_property(node, "NODE_FILL_COLOR", "#E9EDF2");
    add_property(node, "NODE_BORDER_PAINT", "#39424E");
    add_property(node, "NODE_BORDER_WIDTH", "1.0");
    add_property(node, "NODE_LABEL_COLOR", "#1C232B");
    add_property(node, "NODE_LABEL_POSITION", "N,S,c,0.00,0.00");
    add_mapping(add_property(node, "NODE_LABEL", ""), "passthroughMapping", "label", "string");
    map_size(add_property(node, "NODE_SIZE", "12.0"), "degree", largest_finite(genes.get<Integers>("degree"), 5), 10,
             40);
    const pugi::xml_node shape = add_property(node, "NODE_SHAPE", "ELLIPSE");
    if (genes.find("layer") != nullptr) map_words(shape, "layer", layer_shapes(genes));
}

void style_edges(pugi::xml_node edge, const Table& edges) {
    add_dependency(edge, "arrowColorMatchesEdge");
    StyleEntries colours;
    for (const auto& [change, colour] : change_colours) colours.emplace_back(change, colour);
    map_words(add_property(edge, "EDGE_UNSELECTED_PAINT", colours.back().second.c_str()), "change", colours);
    map_size(add_property(edge, "EDGE_WIDTH", "2.0"), "score", largest_finite(edges.get<Numbers>("score"), 1e-9), 1, 5);
    map_words(add_property(edge, "EDGE_TARGET_ARROW_SHAPE", "NONE"), "direction",
              {{"given", "DELTA"}, {"inferred", "DELTA"}});
}

}  // namespace

std::string cytoscape_style_text(const Results& results) {
    pugi::xml_document document;
    pugi::xml_node map = document.append_child("vizmap");
    map.append_attribute("id") = "rewired";
    map.append_attribute("documentVersion") = "3.1";
    pugi::xml_node style = map.append_child("visualStyle");
    style.append_attribute("name") = "rewired";
    add_property(style.append_child("network"), "NETWORK_BACKGROUND_PAINT", "#FFFFFF");
    style_nodes(style.append_child("node"), results.genes());
    style_edges(style.append_child("edge"), results.edges());
    std::ostringstream text;
    document.save(text, "  ");
    return std::move(text).str();
}

}  // namespace rewired
