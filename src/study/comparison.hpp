#pragma once

#include <string>
#include <vector>

#include "rewired/table.hpp"
#include "study/design/condition.hpp"

namespace rewired {

/// Which samples are compared, and by what.
struct Comparison {
    /// The level of --within. Empty where all samples are compared at once.
    std::string name;
    /// In the order of their names.
    std::vector<std::string> samples;
    Condition condition;
    /// Every column of the user's sample table as text, with a row for each sample. An empty cell is unknown.
    Table sample_table;
    /// Those of them that describe the design.
    Table design_columns;
};

}  // namespace rewired
