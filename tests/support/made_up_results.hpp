#pragma once

#include <cmath>
#include <cstddef>

#include "results/findings.hpp"

namespace rewired {

/// Results whose edges join each gene to the next, all gained, of which the first `selected` are selected.
inline Results made_up_results(const Texts& genes, std::size_t selected) {
    Findings findings;
    findings.record.options.case_group = "tumour";
    findings.record.options.control_group = "normal";
    findings.record.groups = {{"normal"}, {"tumour"}};
    findings.genes.parts = {with_layers};
    for (const std::string& gene : genes) findings.genes.rows.push_back({.gene = gene, .score = 1.23457});
    for (std::size_t edge = 0; edge + 1 < genes.size(); ++edge) {
        findings.edges.rows.push_back({.source = genes[edge],
                                       .target = genes[edge + 1],
                                       .case_value = 0.625,
                                       .control_value = -0.0125,
                                       .difference = 0.6375,
                                       .score = 4.5,
                                       .q_value = 1.25e-5,
                                       .selected = edge < selected,
                                       .signs = {Sign::positive, Sign::zero},
                                       .change = Change::gained});
        if (edge >= selected) continue;
        ++findings.genes.rows[edge].degree;
        ++findings.genes.rows[edge + 1].degree;
    }
    return results_of(std::move(findings));
}

inline Texts numbered_genes(std::size_t count, const std::string& prefix = "G") {
    Texts genes;
    for (std::size_t k = 0; k < count; ++k) genes.push_back(prefix + std::to_string(k));
    return genes;
}

}  // namespace rewired
