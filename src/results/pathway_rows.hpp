#pragma once

#include "results/relation.hpp"
#include "results/sheet.hpp"

namespace rewired {

/// The tested members of a gene set. No name in a GMT file can hold a tab, which joins them.
struct Members {
    Texts names;

    [[nodiscard]] std::string text() const;
    static Members from_text(const std::string& text);
};

/// A row of data/gene_sets.tsv, from which the sets are tested again.
struct GeneSetRow {
    std::string pathway{};
    std::string description{};
    std::int64_t size = 0;
    Members genes{};

    template <typename Visit>
    static void columns(Visit& column) {
        column("pathway", &GeneSetRow::pathway);
        column("description", &GeneSetRow::description);
        column("size", &GeneSetRow::size);
        column("genes", &GeneSetRow::genes);
    }
};

/// A row of pathways.tsv.
struct PathwayRow {
    std::string pathway{};
    std::string description{};
    std::int64_t size = 0;
    std::int64_t tested = 0;
    std::int64_t hits = 0;
    double expected = missing;
    double p_value = missing;
    double q_value = missing;
    std::int64_t case_hits = 0;
    double case_p_value = missing;
    double case_q_value = missing;
    std::int64_t control_hits = 0;
    double control_p_value = missing;
    double control_q_value = missing;
    double rewiring_p_value = missing;
    double rewiring_q_value = missing;
    std::string genes{};

    template <typename Visit>
    static void columns(Visit& column) {
        column("pathway", &PathwayRow::pathway);
        column("description", &PathwayRow::description);
        column("size", &PathwayRow::size);
        column("tested", &PathwayRow::tested);
        column("hits", &PathwayRow::hits);
        column("expected", &PathwayRow::expected);
        column("p_value", &PathwayRow::p_value);
        column("q_value", &PathwayRow::q_value);
        column("case_hits", &PathwayRow::case_hits);
        column("case_p_value", &PathwayRow::case_p_value);
        column("case_q_value", &PathwayRow::case_q_value);
        column("control_hits", &PathwayRow::control_hits);
        column("control_p_value", &PathwayRow::control_p_value);
        column("control_q_value", &PathwayRow::control_q_value);
        column("rewiring_p_value", &PathwayRow::rewiring_p_value);
        column("rewiring_q_value", &PathwayRow::rewiring_q_value);
        column("genes", &PathwayRow::genes);
    }
};

/// A row of data/gene_null.tsv: a gene's score in each permutation.
struct GeneNullRow {
    std::string gene{};
    Numbers scores{};

    template <typename Visit>
    static void columns(Visit& column) {
        column("gene", &GeneNullRow::gene);
        column.by_group("permutation_", &GeneNullRow::scores);
    }
};

}  // namespace rewired
