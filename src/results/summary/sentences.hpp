#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "results/findings.hpp"
#include "results/symbols.hpp"

namespace rewired {

/// What the sentences of one summary share. It keeps a reference to the findings.
class Narrator {
public:
    explicit Narrator(const Findings& of) : findings(of), record(of.record), symbols(of) {}

    /// "in tumour", or for a trait "at high age".
    [[nodiscard]] std::string in_group(const std::string& group) const {
        return (record.trait ? "at " : "in ") + group;
    }

    /// The group of a row's `case`, and that of its `control`.
    template <typename Row>
    [[nodiscard]] std::pair<std::string, std::string> groups_of(const Row& row) const {
        if (!row.case_group.empty()) return {row.case_group, row.control_group};
        return {record.groups.at(1).name, record.groups.at(0).name};
    }

    /// As in "0.61 in tumour against 0.32 in normal", the stronger first.
    template <typename Row>
    [[nodiscard]] std::string values_of(const Row& row) const {
        const auto [cases, control] = groups_of(row);
        const std::string first = fmt::format("{:.2f} {}", row.case_value, in_group(cases));
        const std::string second = fmt::format("{:.2f} {}", row.control_value, in_group(control));
        return is_stronger_in_cases(row) ? first + " against " + second : second + " against " + first;
    }

    template <typename Row>
    static bool is_stronger_in_cases(const Row& row) {
        return std::abs(row.case_value) >= std::abs(row.control_value);
    }

    const Findings& findings;
    const RunRecord& record;
    Symbols symbols;
};

/// The selected rows, the largest score first.
template <typename Row>
std::vector<const Row*> best_selected(std::span<const Row> rows) {
    std::vector<const Row*> selected;
    for (const Row& row : rows) {
        if (row.selected) selected.push_back(&row);
    }
    std::ranges::stable_sort(selected, std::greater(), [](const Row* row) { return row->score; });
    return selected;
}

// Each gives its sentences in the order in which they are read. Empty ones are dropped.
Texts module_sentences(const Narrator& narrator);
Texts gene_sentences(const Narrator& narrator);
Texts edge_sentences(const Narrator& narrator);
Texts power_sentences(const Narrator& narrator);
Texts overview_sentences(const Narrator& narrator);
Texts confirmation_sentences(const Narrator& narrator);

/// As in "tumour (80 samples) with normal (60 samples)".
std::string compared_groups(const RunRecord& record);

/// Why nothing can be selected, where the design is the reason.
std::string splits_sentence(const RunRecord& record);

}  // namespace rewired
