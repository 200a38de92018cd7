#pragma once

#include <vector>

#include "study/matching/sample_choice.hpp"

namespace rewired {

struct Covariate {
    std::string name;
    /// For a factor, each sample's level. Empty for a number.
    std::vector<int> levels;
    /// The number, or an indicator for each level but the first.
    Matrix columns;
};

/// Reads a column as a number, or as a factor if it holds words or a few whole numbers. Refuses one that duplicates the
/// groups, or that mixes numbers with words.
Covariate code_covariate(const SampleColumn& column, const std::string& origin, const Labels& is_case);

/// Numbers the distinct cells from 0 in the order in which they first occur. Each empty cell is a level of its own.
std::vector<int> number_levels(const Texts& cells);

}  // namespace rewired
