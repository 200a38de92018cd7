#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rewired/table.hpp"
#include "study/design/condition.hpp"

namespace rewired {

/// A column of the sample table, with a cell for each sample of the analysis.
struct SampleColumn {
    std::string name;
    Texts cells;
};

/// The columns that the options name.
struct DesignColumns {
    std::string origin;
    std::vector<SampleColumn> covariates;
    std::optional<SampleColumn> paired;
    std::optional<SampleColumn> unit;
};

/// NaN where a cell is not a finite number. `role` names the column in a refusal, as in "covariate".
Vector cells_as_numbers(const SampleColumn& column, std::string_view role, const std::string& origin);

struct Covariate {
    std::string name;
    /// For a factor, each sample's level. Empty for a number.
    std::vector<int> levels;
    Vector numbers;
};

/// Reads a column as a number, or as a factor if it holds words or a few whole numbers. Refuses one that duplicates the
/// groups, or that mixes numbers with words.
Covariate code_covariate(const SampleColumn& column, const std::string& origin, const Condition& condition);

/// Numbers the distinct cells from 0 in the order in which they first occur. Each empty cell is a level of its own.
std::vector<int> number_levels(const Texts& cells);

}  // namespace rewired
