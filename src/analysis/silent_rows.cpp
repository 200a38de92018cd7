#include "analysis/silent_rows.hpp"

namespace rewired {

void add_silent_rows(Sheet<GeneRow>& genes, const Cohort& cohort) {
    for (const SilentGene& gene : cohort.silent_genes) {
        genes.rows.push_back({.gene = gene.gene,
                              .expression_difference = gene.difference,
                              .expression_p_value = gene.p_value,
                              .expression_q_value = gene.q_value,
                              .alias = gene.alias,
                              .explanation = {Cause::silent, gene.gene}});
        genes.parts.insert(with_explanations);
        if (!gene.alias.empty()) genes.parts.insert(with_aliases);
    }
    for (Column& column : genes.extra.columns) {
        if (auto* numbers = std::get_if<Numbers>(&column.values)) numbers->resize(genes.rows.size(), missing);
        std::visit([&](auto& values) { values.resize(genes.rows.size()); }, column.values);
    }
}

}  // namespace rewired
