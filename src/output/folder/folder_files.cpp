#include "output/folder/folder_files.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>

#include "output/exports/cytoscape_style.hpp"
#include "output/exports/graphml.hpp"
#include "output/exports/results_workbook.hpp"
#include "output/folder/tsv_writer.hpp"
#include "rewired/folder.hpp"

namespace rewired {
namespace {

constexpr std::string_view table_extension = ".tsv";

struct Export {
    std::string_view file;
    std::string (*bytes)(const Results&);
    /// Results without this table have no such file.
    const char* table = nullptr;
};

constexpr std::array<Export, 5> exports = {{{"report.html", report_html},
                                            {"results.xlsx", results_workbook},
                                            {"network.graphml", graphml_text, "edges"},
                                            {"cytoscape_style.xml", cytoscape_style_text, "edges"},
                                            {"modules.graphml", module_graphml_text, "modules"}}};

}  // namespace

std::string table_file(const std::string& table) {
    return table + std::string(table_extension);
}

std::vector<std::string> result_files(const Results& results) {
    std::vector<std::string> files;
    for (const Export& each : exports) {
        if (each.table == nullptr || results.tables.contains(each.table)) files.emplace_back(each.file);
    }
    for (const auto& [name, table] : results.tables) files.push_back(table_file(name));
    return files;
}

std::string result_file_bytes(const Results& results, const std::string& file) {
    const auto* const found = std::ranges::find(exports, file, &Export::file);
    if (found != exports.end()) return found->bytes(results);
    return tsv_text(results.tables.at(file.substr(0, file.size() - table_extension.size())));
}

std::vector<std::string> usual_result_files() {
    std::vector<std::string> files(exports.size());
    std::ranges::transform(exports, files.begin(), &Export::file);
    for (const char* table :
         {"edges",          "genes",           "pathways",      "path",          "network_case", "network_control",
          "agreement",      "dce_links",       "modules",       "module_genes",  "module_pairs", "module_scores",
          "module_sets",    "regulons",        "levels",        "overview",      "confirmation", "data/instability",
          "data/samples",   "data/components", "data/values",   "data/analysed", "data/levels",  "data/untested",
          "data/gene_null", "data/hub_path",   "data/gene_sets"}) {
        files.push_back(table_file(table));
    }
    const auto options = option_descriptions();
    for (const std::string_view method : std::ranges::find(options, "method", &OptionDescription::name)->choices) {
        files.push_back(table_file(std::string(other_edges_prefix) + std::string(method)));
        files.push_back(table_file("path_" + std::string(method)));
    }
    return files;
}

void check_result_file_name(const std::string& file) {
    const std::string name = file.starts_with("data/") ? file.substr(5) : file;
    if (name.empty() || name.starts_with('.') || name.find('/') != std::string::npos) {
        throw std::invalid_argument("'" + file + "' is not a file of a results folder");
    }
}

}  // namespace rewired
