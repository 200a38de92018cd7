#pragma once

#include "results/relation.hpp"
#include "results/sheet.hpp"

namespace rewired {

inline constexpr std::string_view with_layers = "layers";
inline constexpr std::string_view with_aliases = "aliases";

/// A row of genes.tsv.
struct GeneRow {
    std::string gene{};
    std::int64_t degree = 0;
    std::int64_t gained = 0;
    std::int64_t lost = 0;
    double score = missing;
    double p_value = missing;
    double q_value = missing;
    double expression_difference = missing;
    double expression_p_value = missing;
    double expression_q_value = missing;
    std::string layer = "expression";
    std::string alias{};
    Explanation explanation{};
    std::string symbol{};

    template <typename Visit>
    static void columns(Visit& column) {
        column("gene", &GeneRow::gene);
        column("degree", &GeneRow::degree);
        column("gained", &GeneRow::gained);
        column("lost", &GeneRow::lost);
        column("score", &GeneRow::score);
        column("p_value", &GeneRow::p_value);
        column("q_value", &GeneRow::q_value);
        column("expression_difference", &GeneRow::expression_difference);
        column("expression_p_value", &GeneRow::expression_p_value);
        column("expression_q_value", &GeneRow::expression_q_value);
        column("layer", &GeneRow::layer, with_layers);
        column("alias", &GeneRow::alias, with_aliases);
        column("explanation", &GeneRow::explanation, with_explanations);
        column("symbol", &GeneRow::symbol, with_symbols);
    }
};

}  // namespace rewired
