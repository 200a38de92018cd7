#pragma once

#include "study/design/design.hpp"
#include "study/prepare/measurements.hpp"

namespace rewired {

/// A missing cell counts as the middle of its group, which weakens the gene's correlations there. So that this cannot
/// pass for rewiring, the same share of cells is hidden in the other groups.
class MissingCells {
public:
    /// Reads each of these genes once, and learns which samples lack most, and whether cells go missing by being low.
    MissingCells(const GeneReader& read, Index samples, const std::vector<int>& genes, GroupRows groups);

    [[nodiscard]] std::int64_t count() const { return count_; }
    [[nodiscard]] bool are_low_values() const { return are_low_values_; }

    /// Hides the lowest values, or else cells that copy the pattern of the gaps.
    void balance(Vector& values, bool hide_lowest, Random& random) const;

private:
    /// Each group from its fullest sample to its emptiest.
    GroupRows groups_;
    std::int64_t count_ = 0;
    bool are_low_values_ = false;
};

}  // namespace rewired
