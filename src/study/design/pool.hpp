#pragma once

#include <cstdint>
#include <vector>

#include "study/design/adjustment.hpp"
#include "study/design/design.hpp"

namespace rewired {

/// The columns of all groups with each group's own level and spread taken out, so that samples may change group.
/// Normal scores need only the order of the samples, so each column is sorted once for all permutations.
struct Pool {
    /// Marks a sample in `order` that is tied with the next one.
    static constexpr std::uint32_t tied_with_next = 1U << 31;

    /// For normal scores: each column's samples from lowest to highest, without the missing ones.
    Eigen::Matrix<std::uint32_t, Eigen::Dynamic, Eigen::Dynamic> order;
    /// How much of each column of `order` is in use.
    std::vector<int> lengths;
    std::vector<std::uint8_t> has_ties;
    /// Without normal scores: the standardised values.
    Samples standardised;

    Pool() = default;
    Pool(Index samples, Index columns, bool normal_scores);

    [[nodiscard]] Index columns() const { return std::ssize(lengths); }

    /// Safe to call for different columns at once. NaN is a missing cell.
    void set_column(Index column, const Vector& values, const GroupRows& groups);
};

/// What the design removes from each group. It serves every pool of one labelling.
std::vector<Adjustment> group_adjustments(const Design& design, const Labelling& labelling);

/// For each group: normal scores (0 for a missing cell), less what its adjustment removes, times the roots of any
/// weights, and scaled to a mean square of 1.
std::vector<Samples> score_groups(const Pool& pool, const Labelling& labelling,
                                  const std::vector<Adjustment>& adjustments);

}  // namespace rewired
