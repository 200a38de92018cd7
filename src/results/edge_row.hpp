#pragma once

#include "results/relation.hpp"
#include "results/sheet.hpp"

namespace rewired {

inline constexpr std::string_view with_stability = "stability";
inline constexpr std::string_view with_intervals = "intervals";

/// A row of edges.tsv.
struct EdgeRow {
    std::string source{};
    std::string target{};
    Direction direction{};
    double case_value = missing;
    double control_value = missing;
    double difference = missing;
    double score = missing;
    /// No method has a p-value for one edge that holds on real data.
    double p_value = missing;
    double q_value = missing;
    bool selected = false;
    Signs signs{};
    Change change{};
    double stability = missing;
    double case_low = missing;
    double case_high = missing;
    double control_low = missing;
    double control_high = missing;
    double difference_low = missing;
    double difference_high = missing;
    Explanation explanation{};
    std::string source_symbol{};
    std::string target_symbol{};
    std::string case_group{};
    std::string control_group{};
    Numbers in_groups{};

    template <typename Visit>
    static void columns(Visit& column) {
        column("source", &EdgeRow::source);
        column("target", &EdgeRow::target);
        column("direction", &EdgeRow::direction);
        column("case", &EdgeRow::case_value);
        column("control", &EdgeRow::control_value);
        column("difference", &EdgeRow::difference);
        column("score", &EdgeRow::score);
        column("p_value", &EdgeRow::p_value);
        column("q_value", &EdgeRow::q_value);
        column("selected", &EdgeRow::selected);
        column("signs", &EdgeRow::signs);
        column("change", &EdgeRow::change);
        column("stability", &EdgeRow::stability, with_stability);
        column("case_low", &EdgeRow::case_low, with_intervals);
        column("case_high", &EdgeRow::case_high, with_intervals);
        column("control_low", &EdgeRow::control_low, with_intervals);
        column("control_high", &EdgeRow::control_high, with_intervals);
        column("difference_low", &EdgeRow::difference_low, with_intervals);
        column("difference_high", &EdgeRow::difference_high, with_intervals);
        column("explanation", &EdgeRow::explanation, with_explanations);
        column("source_symbol", &EdgeRow::source_symbol, with_symbols);
        column("target_symbol", &EdgeRow::target_symbol, with_symbols);
        column("case_group", &EdgeRow::case_group, with_groups);
        column("control_group", &EdgeRow::control_group, with_groups);
        column.by_group("in_", &EdgeRow::in_groups);
    }
};

}  // namespace rewired
