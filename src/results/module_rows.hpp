#pragma once

#include <optional>

#include "results/relation.hpp"
#include "results/sheet.hpp"

namespace rewired {

/// A row of modules.tsv.
struct ModuleRow {
    std::string module{};
    std::int64_t size = 0;
    std::string genes{};
    Label label{};
    Label tracks{};
    double tracks_share = missing;
    double case_value = missing;
    double control_value = missing;
    double difference = missing;
    double score = missing;
    double p_value = missing;
    double q_value = missing;
    bool selected = false;
    Change change{};
    Explanation explanation{};
    double expression_difference = missing;
    double expression_q_value = missing;
    std::string case_group{};
    std::string control_group{};
    Numbers in_groups{};

    template <typename Visit>
    static void columns(Visit& column) {
        column("module", &ModuleRow::module);
        column("size", &ModuleRow::size);
        column("genes", &ModuleRow::genes);
        column("label", &ModuleRow::label);
        column("tracks", &ModuleRow::tracks);
        column("tracks_share", &ModuleRow::tracks_share);
        column("case", &ModuleRow::case_value);
        column("control", &ModuleRow::control_value);
        column("difference", &ModuleRow::difference);
        column("score", &ModuleRow::score);
        column("p_value", &ModuleRow::p_value);
        column("q_value", &ModuleRow::q_value);
        column("selected", &ModuleRow::selected);
        column("change", &ModuleRow::change);
        column("explanation", &ModuleRow::explanation);
        column("expression_difference", &ModuleRow::expression_difference);
        column("expression_q_value", &ModuleRow::expression_q_value);
        column("case_group", &ModuleRow::case_group, with_groups);
        column("control_group", &ModuleRow::control_group, with_groups);
        column.by_group("in_", &ModuleRow::in_groups);
    }
};

/// A row of module_genes.tsv.
struct ModuleGeneRow {
    std::string gene{};
    std::string module{};
    double weight = missing;
    double case_value = missing;
    double control_value = missing;
    double difference = missing;
    double score = missing;
    double q_value = missing;
    bool selected = false;
    Change change{};
    std::string symbol{};
    std::string case_group{};
    std::string control_group{};
    Numbers in_groups{};

    template <typename Visit>
    static void columns(Visit& column) {
        column("gene", &ModuleGeneRow::gene);
        column("module", &ModuleGeneRow::module);
        column("weight", &ModuleGeneRow::weight);
        column("case", &ModuleGeneRow::case_value);
        column("control", &ModuleGeneRow::control_value);
        column("difference", &ModuleGeneRow::difference);
        column("score", &ModuleGeneRow::score);
        column("q_value", &ModuleGeneRow::q_value);
        column("selected", &ModuleGeneRow::selected);
        column("change", &ModuleGeneRow::change);
        column("symbol", &ModuleGeneRow::symbol, with_symbols);
        column("case_group", &ModuleGeneRow::case_group, with_groups);
        column("control_group", &ModuleGeneRow::control_group, with_groups);
        column.by_group("in_", &ModuleGeneRow::in_groups);
    }
};

/// A row of module_pairs.tsv.
struct ModulePairRow {
    std::string first{};
    std::string second{};
    double case_value = missing;
    double control_value = missing;
    double difference = missing;
    double score = missing;
    double p_value = missing;
    double q_value = missing;
    bool selected = false;
    Change change{};
    std::string case_group{};
    std::string control_group{};
    Numbers in_groups{};

    template <typename Visit>
    static void columns(Visit& column) {
        column("first", &ModulePairRow::first);
        column("second", &ModulePairRow::second);
        column("case", &ModulePairRow::case_value);
        column("control", &ModulePairRow::control_value);
        column("difference", &ModulePairRow::difference);
        column("score", &ModulePairRow::score);
        column("p_value", &ModulePairRow::p_value);
        column("q_value", &ModulePairRow::q_value);
        column("selected", &ModulePairRow::selected);
        column("change", &ModulePairRow::change);
        column("case_group", &ModulePairRow::case_group, with_groups);
        column("control_group", &ModulePairRow::control_group, with_groups);
        column.by_group("in_", &ModulePairRow::in_groups);
    }
};

/// A row of module_scores.tsv.
struct ModuleScoreRow {
    std::string sample{};
    std::string group{};
    Numbers scores{};

    template <typename Visit>
    static void columns(Visit& column) {
        column("sample", &ModuleScoreRow::sample);
        column("group", &ModuleScoreRow::group);
        column.by_group("M", &ModuleScoreRow::scores);
    }
};

/// A row of module_sets.tsv: a gene set that holds more of a module's members than chance would give it.
struct ModuleSetRow {
    std::string module{};
    std::string pathway{};
    std::int64_t hits = 0;
    std::int64_t tested = 0;
    double p_value = missing;
    double q_value = missing;

    template <typename Visit>
    static void columns(Visit& column) {
        column("module", &ModuleSetRow::module);
        column("pathway", &ModuleSetRow::pathway);
        column("hits", &ModuleSetRow::hits);
        column("tested", &ModuleSetRow::tested);
        column("p_value", &ModuleSetRow::p_value);
        column("q_value", &ModuleSetRow::q_value);
    }
};

/// The tables of the modules, which only some methods have.
struct ModuleFindings {
    std::optional<Sheet<ModuleRow>> each{};
    std::optional<Sheet<ModulePairRow>> pairs{};
    std::optional<Sheet<ModuleGeneRow>> genes{};
    /// Genes outside a module whose relation to it is not selected, but would be at a larger rate.
    std::optional<Sheet<ModuleGeneRow>> other_genes{};
    std::optional<Sheet<ModuleScoreRow>> scores{};
    std::optional<Sheet<ModuleSetRow>> sets{};
};

}  // namespace rewired
