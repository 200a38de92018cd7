#pragma once

#include "results/relation.hpp"
#include "results/sheet.hpp"

namespace rewired {

inline constexpr std::string_view with_coherence = "coherence";

/// The tested members of a gene set, joined by tabs, which no name in a GMT file can hold.
struct Members {
    std::string joined;

    static Members of(const Texts& names);
    [[nodiscard]] Texts names() const;

    [[nodiscard]] std::string text() const { return joined; }
    static Members from_text(const std::string& text) { return {text}; }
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
    double case_value = missing;
    double control_value = missing;
    double difference = missing;
    double score = missing;
    double competitive_p_value = missing;
    double competitive_q_value = missing;
    std::string case_group{};
    std::string control_group{};
    Numbers in_groups{};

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
        column("case", &PathwayRow::case_value, with_coherence);
        column("control", &PathwayRow::control_value, with_coherence);
        column("difference", &PathwayRow::difference, with_coherence);
        column("score", &PathwayRow::score, with_coherence);
        column("competitive_p_value", &PathwayRow::competitive_p_value, with_coherence);
        column("competitive_q_value", &PathwayRow::competitive_q_value, with_coherence);
        column("case_group", &PathwayRow::case_group, with_groups);
        column("control_group", &PathwayRow::control_group, with_groups);
        column.by_group("in_", &PathwayRow::in_groups);
    }
};

/// A row of data/scores.tsv, from which gene sets are tested: a letter for each row of data/score_samples.tsv, from A
/// for the gene's lowest score through Z and a to z for its highest.
struct SavedScoresRow {
    std::string gene{};
    std::string scores{};

    template <typename Visit>
    static void columns(Visit& column) {
        column("gene", &SavedScoresRow::gene);
        column("scores", &SavedScoresRow::scores);
    }
};

/// A row of data/score_samples.tsv: all that a permutation needs to know of a sample. See `PooledDesign`.
struct SavedSampleRow {
    /// Its place among the record's groups.
    std::int64_t group = 0;
    double trait = missing;
    std::int64_t unit = 0;
    std::int64_t stratum = 0;
    double worth = 1;
    double freedom_share = 1;

    template <typename Visit>
    static void columns(Visit& column) {
        column("group", &SavedSampleRow::group);
        column("trait", &SavedSampleRow::trait);
        column("unit", &SavedSampleRow::unit);
        column("stratum", &SavedSampleRow::stratum);
        column("worth", &SavedSampleRow::worth);
        column("freedom_share", &SavedSampleRow::freedom_share);
    }
};

/// A row of data/gene_null.tsv, which a folder of format 1 has in place of those two: a gene's score in each
/// permutation.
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
