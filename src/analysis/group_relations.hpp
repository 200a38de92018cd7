#pragma once

#include <optional>
#include <span>

#include "results/relation.hpp"
#include "results/sheet.hpp"
#include "study/design/condition.hpp"

namespace rewired {

/// Turns a correlation in each group into the columns that the tables share.
class GroupRelations {
public:
    explicit GroupRelations(const Condition& condition);

    template <typename Row>
    [[nodiscard]] Sheet<Row> sheet() const {
        if (names_.size() == 2) return {};
        return {.parts = {with_groups}, .groups = names_};
    }

    /// For a row with a `change`, a correlation counts as absent up to its group's entry in `least`.
    template <typename Row>
    void fill(Row& row, std::span<const double> in_groups, std::span<const double> least = {}) const {
        const Ends ends = ends_of(in_groups);
        row.case_value = ends.case_value;
        row.control_value = ends.control_value;
        row.difference = ends.case_value - ends.control_value;
        if constexpr (requires { row.change; }) {
            const Signs signs{sign_beyond(ends.case_value, least[ends.cases]),
                              sign_beyond(ends.control_value, least[ends.control])};
            row.change = change_of(signs, ends.case_value, ends.control_value);
        }
        if (names_.size() == 2) return;
        row.case_group = names_[ends.cases];
        row.control_group = names_[ends.control];
        row.in_groups.assign(in_groups.begin(), in_groups.end());
    }

    /// Of several groups, the highest and the lowest; of a trait, its 90th and 10th percentiles.
    struct Ends {
        std::size_t cases = 1, control = 0;
        double case_value = 0, control_value = 0;
    };

    [[nodiscard]] Ends ends_of(std::span<const double> in_groups) const;

private:
    Texts names_;
    std::optional<TraitSummary> trait_;
};

}  // namespace rewired
