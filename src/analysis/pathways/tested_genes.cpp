#include "analysis/pathways/tested_genes.hpp"

#include <algorithm>
#include <map>

#include "study/cohort.hpp"

namespace rewired {
namespace {

Texts of_each_gene(const Sheet<GeneRow>& genes, std::string GeneRow::* member) {
    Texts texts;
    for (const GeneRow& gene : genes.rows) {
        if (gene.explanation.cause != Cause::silent) texts.push_back(gene.*member);
    }
    return texts;
}

}  // namespace

TestedGenes::TestedGenes(const Texts& names, const Texts& aliases, const Texts& layers)
    : index_(names, aliases), gene_of_(names.size(), -1) {
    std::map<std::string_view, std::size_t> rows_by_name;
    for (std::size_t row = 0; row < names.size(); ++row) {
        if (layers.empty() || layers[row] == expression_layer) rows_by_name.emplace(names[row], row);
    }
    std::map<std::string_view, int> by_alias;
    for (const auto& [name, row] : rows_by_name) {
        const bool has_alias = !aliases.empty() && !aliases[row].empty();
        gene_of_[row] = has_alias ? by_alias.try_emplace(aliases[row], count()).first->second : count();
        if (gene_of_[row] == count()) probes_.emplace_back();
        probes_[gene_of_[row]].emplace_back(name);
    }
}

TestedGenes::TestedGenes(const Sheet<GeneRow>& genes)
    : TestedGenes(of_each_gene(genes, &GeneRow::gene), of_each_gene(genes, &GeneRow::alias),
                  of_each_gene(genes, &GeneRow::layer)) {}

GeneNumbers TestedGenes::named(const Texts& members) const {
    GeneNumbers genes;
    for (const std::string& member : members) {
        for (const int row : index_.find(member)) {
            if (gene_of_[row] >= 0) genes.push_back(gene_of_[row]);
        }
    }
    std::ranges::sort(genes);
    genes.erase(std::ranges::unique(genes).begin(), genes.end());
    return genes;
}

Texts TestedGenes::names_of(const GeneNumbers& genes) const {
    Texts names;
    for (const int gene : genes) names.push_back(probes_[gene].front());
    return names;
}

}  // namespace rewired
