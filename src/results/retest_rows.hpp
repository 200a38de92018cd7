#pragma once

#include "results/relation.hpp"
#include "results/sheet.hpp"

namespace rewired {

enum class FindingKind { edge, gene_module, module, module_pair };

constexpr std::array<std::string_view, 4> words_of(FindingKind) {
    return {"edge", "gene-module", "module", "module-pair"};
}

/// A row of confirmation.tsv: a finding, tested in a second study.
struct ConfirmationRow {
    FindingKind kind{};
    std::string first{};
    Label second{};
    double difference = missing;
    double new_difference = missing;
    /// One-sided.
    double p_value = missing;
    double q_value = missing;
    bool holds = false;
    /// Why it could not be tested.
    Label untested{};
    /// As a person would call them: a gene by its symbol, and a module with its leading genes.
    std::string first_symbol{};
    Label second_symbol{};

    template <typename Visit>
    static void columns(Visit& column) {
        column("kind", &ConfirmationRow::kind);
        column("first", &ConfirmationRow::first);
        column("second", &ConfirmationRow::second);
        column("difference", &ConfirmationRow::difference);
        column("new_difference", &ConfirmationRow::new_difference);
        column("p_value", &ConfirmationRow::p_value);
        column("q_value", &ConfirmationRow::q_value);
        column("holds", &ConfirmationRow::holds);
        column("untested", &ConfirmationRow::untested);
        column("first_symbol", &ConfirmationRow::first_symbol);
        column("second_symbol", &ConfirmationRow::second_symbol);
    }
};

/// A row of overview.tsv: a finding of one level or more, in every level.
struct OverviewRow {
    FindingKind kind{};
    std::string first{};
    Label second{};
    /// The levels that select it.
    std::string found_in{};
    /// Those, and the levels in which it then holds.
    std::int64_t shared = 0;
    std::string levels{};
    /// As a person would call them: a gene by its symbol, and a module with its leading genes.
    std::string first_symbol{};
    Label second_symbol{};
    Numbers differences{};
    Numbers q_values{};

    template <typename Visit>
    static void columns(Visit& column) {
        column("kind", &OverviewRow::kind);
        column("first", &OverviewRow::first);
        column("second", &OverviewRow::second);
        column("found_in", &OverviewRow::found_in);
        column("shared", &OverviewRow::shared);
        column("levels", &OverviewRow::levels);
        column("first_symbol", &OverviewRow::first_symbol);
        column("second_symbol", &OverviewRow::second_symbol);
        column.by_group("difference_", &OverviewRow::differences);
        column.by_group("q_value_", &OverviewRow::q_values);
    }
};

/// A row of levels.tsv.
struct LevelRow {
    std::string level{};
    std::int64_t samples = 0;
    /// `tested`, or why it was not.
    std::string status{};
    double p_value = missing;
    double q_value = missing;
    std::int64_t modules = 0;
    std::int64_t genes = 0;
    std::int64_t edges = 0;
    Label folder{};

    template <typename Visit>
    static void columns(Visit& column) {
        column("level", &LevelRow::level);
        column("samples", &LevelRow::samples);
        column("status", &LevelRow::status);
        column("p_value", &LevelRow::p_value);
        column("q_value", &LevelRow::q_value);
        column("modules", &LevelRow::modules);
        column("genes", &LevelRow::genes);
        column("edges", &LevelRow::edges);
        column("folder", &LevelRow::folder);
    }
};

}  // namespace rewired
