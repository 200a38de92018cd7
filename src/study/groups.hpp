#pragma once

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "numeric/matrix.hpp"

namespace rewired {

/// The relation between a gene and an omics feature named after it, taken before the gene was adjusted for it.
struct CisEffect {
    std::string source;
    int gene = 0;
    /// In each group.
    std::vector<double> correlations{};
};

/// One group under one labelling, ready for a method.
struct Group {
    /// Every column has mean square 1 and, without weights, mean 0. It is all zero where the gene is constant in a
    /// permuted or subsampled group.
    Samples values;
    /// The sample of the cohort in each row. Empty if the rows stand for the sums of an atlas.
    std::vector<int> rows{};
    /// What a sample is worth to a correlation: less than 1 where covariates were removed or samples share a donor,
    /// and more for the sums of an atlas.
    double worth = 1;
    /// Empty, or each row's weight, by whose root it has been multiplied. The weights average 1.
    Vector weights{};
    /// Each gene's standard deviation in this group, on a scale that the groups share. Empty means 1, as in a
    /// permuted group, whose samples have lost their own groups' spreads.
    Eigen::VectorXf spread{};

    /// The number of independent samples that would give a correlation the same error.
    [[nodiscard]] double effective() const { return worth * static_cast<double>(values.rows()); }
};

struct Groups {
    /// In the order of the condition's levels. Of two, the controls come first.
    std::vector<Group> each;
    /// For `tdjgl`: the same genes on further platforms.
    std::vector<Groups> platforms{};
    std::vector<CisEffect> cis_effects{};

    static Groups of_two(Samples cases, Samples control) {
        Groups groups{std::vector<Group>(2)};
        groups.each[0].values = std::move(control);
        groups.each[1].values = std::move(cases);
        return groups;
    }

    [[nodiscard]] int genes() const { return static_cast<int>(each.front().values.cols()); }

    // For the methods that compare exactly two.
    [[nodiscard]] const Samples& cases() const { return each[1].values; }
    [[nodiscard]] const Samples& control() const { return each[0].values; }
    [[nodiscard]] double effective_cases() const { return each[1].effective(); }
    [[nodiscard]] double effective_controls() const { return each[0].effective(); }

    /// An order of the two that the data decide. A method that takes them in this order gives exactly the opposite
    /// signs when their labels are swapped.
    [[nodiscard]] bool cases_come_first() const {
        const auto x = cases().reshaped(), y = control().reshaped();
        return std::lexicographical_compare(x.begin(), x.end(), y.begin(), y.end());
    }
};

}  // namespace rewired
