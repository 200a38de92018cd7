#include "results/symbols.hpp"

namespace rewired {

Symbols::Symbols(const Findings& findings) {
    for (const GeneRow& gene : findings.genes.rows) {
        if (!gene.alias.empty()) symbols_.emplace(gene.gene, &gene.alias);
    }
}

const std::string& Symbols::operator()(const std::string& name) const {
    const auto found = symbols_.find(name);
    return found == symbols_.end() ? name : *found->second;
}

std::string module_with_genes(const Findings& findings, const std::string& module) {
    const auto modules = rows_of(findings.modules.each);
    const auto row = std::ranges::find(modules, module, &ModuleRow::module);
    if (row == modules.end()) return module;
    std::size_t end = 0;
    for (int gene = 0; gene < 3 && end != std::string::npos; ++gene) end = row->genes.find(", ", end + 1);
    return module + " (" + row->genes.substr(0, end) + ")";
}

void add_symbols(Findings& findings) {
    const Symbols symbols(findings);
    if (!symbols.any()) return;
    const auto add = [&]<typename Row>(Sheet<Row>& sheet, std::string Row::* name, std::string Row::* symbol) {
        sheet.parts.insert(with_symbols);
        for (Row& row : sheet.rows) row.*symbol = symbols(row.*name);
    };
    const auto add_to_edges = [&](Sheet<EdgeRow>& edges) {
        add(edges, &EdgeRow::source, &EdgeRow::source_symbol);
        add(edges, &EdgeRow::target, &EdgeRow::target_symbol);
    };
    add_to_edges(findings.edges);
    for (auto& [method, edges] : findings.other_edges) add_to_edges(edges);
    add(findings.genes, &GeneRow::gene, &GeneRow::symbol);
    for (auto* genes : {&findings.modules.genes, &findings.modules.other_genes}) {
        if (*genes) add(**genes, &ModuleGeneRow::gene, &ModuleGeneRow::symbol);
    }
    if (findings.regulons) add(*findings.regulons, &RegulonRow::regulator, &RegulonRow::symbol);
}

}  // namespace rewired
