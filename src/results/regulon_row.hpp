#pragma once

#include "results/relation.hpp"
#include "results/sheet.hpp"

namespace rewired {

/// A row of regulons.tsv.
struct RegulonRow {
    std::string regulator{};
    std::int64_t targets = 0;
    double case_value = missing;
    double control_value = missing;
    double difference = missing;
    double p_value = missing;
    double q_value = missing;
    bool selected = false;
    double score = missing;
    Change change{};
    std::string symbol{};
    std::string case_group{};
    std::string control_group{};
    Numbers in_groups{};

    template <typename Visit>
    static void columns(Visit& column) {
        column("regulator", &RegulonRow::regulator);
        column("targets", &RegulonRow::targets);
        column("case", &RegulonRow::case_value);
        column("control", &RegulonRow::control_value);
        column("difference", &RegulonRow::difference);
        column("p_value", &RegulonRow::p_value);
        column("q_value", &RegulonRow::q_value);
        column("selected", &RegulonRow::selected);
        column("score", &RegulonRow::score);
        column("change", &RegulonRow::change);
        column("symbol", &RegulonRow::symbol, with_symbols);
        column("case_group", &RegulonRow::case_group, with_groups);
        column("control_group", &RegulonRow::control_group, with_groups);
        column.by_group("in_", &RegulonRow::in_groups);
    }
};

}  // namespace rewired
