#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "methods/modules/pooled_scores.hpp"
#include "study/design/design.hpp"

// Permutation tests of any statistic that is a group's mean of per-sample contributions
// (methods/modules/contributions). Thousands of labellings of thousands of statistics are then one matrix product.
namespace rewired {

/// What ties the rows of some pooled scores together; see `Design`.
struct PooledDesign {
    std::vector<int> units;
    std::vector<int> strata;
    /// Means and covariates were fitted to the real groups, which leaves a permuted difference only this share of the
    /// variance of the real one. The real one is scaled down to match.
    double freedom_share = 1;
};

/// The labellings of some pooled scores. A block is the rows that always share a label, such as the cells of one donor
/// and group. Permutation k is the one that the edges of the same seed get.
class PermutationScheme {
public:
    PermutationScheme(const PooledScores& pooled, PooledDesign design, std::uint64_t seed);

    [[nodiscard]] Index blocks() const { return sizes_.size(); }
    [[nodiscard]] Index groups() const { return shares_.cols(); }

    /// Scales each column of `contributions` to variance 1, and sums it over each block.
    [[nodiscard]] Samples block_sums(Samples contributions) const;

    /// One column fewer than there are groups, with a row for each block. They are orthonormal over the rows.
    [[nodiscard]] Matrix real_contrasts() const;
    [[nodiscard]] Matrix permuted_contrasts(std::int64_t permutation) const;

private:
    /// Each block takes the label of the row that `sources` gives it.
    [[nodiscard]] Matrix contrasts_of(const std::vector<int>& sources) const;

    PooledDesign design_;
    Slots slots_;
    /// All rows in one group, since a contrast needs no least size of a group.
    Condition unsplit_;
    std::uint64_t seed_;
    /// What a row is worth. It only brings z-scores near to a standard deviation of 1.
    double worth_;
    Vector sizes_;
    /// As in `PooledScores`.
    Matrix shares_;
};

/// The real labelling, in row 0 of every result, and then `count` permutations from `first` on.
class Relabellings {
public:
    Relabellings(const PermutationScheme& scheme, std::int64_t first, Index count);

    [[nodiscard]] Index permutations() const { return labellings_ - 1; }

    /// How much the groups differ in each column of `block_sums`: the size of a z-score, or for more than two groups
    /// the root of a chi-square.
    void z_scores(const Eigen::Ref<const Samples>& block_sums, Samples& out) const;

private:
    Index labellings_;
    /// Each has a row for each labelling and a column for each block.
    std::vector<Samples> contrasts_;
};

/// The z-scores of the real labelling alone.
std::vector<double> observed_z_scores(const PermutationScheme& scheme, const Samples& block_sums);

struct FamilyTest {
    /// Each statistic against its own permutations.
    std::vector<double> p_values;
    /// From the permutations of the whole family, which resolve them even where the design allows few. Never below the
    /// p-value.
    std::vector<double> q_values;
    /// The top score of each labelling, for the global test.
    std::vector<double> top_scores;
};

/// Tests a family of up to some thousand columns of `block_sums`. `observed` are their real z-scores, or less.
FamilyTest test_family(const PermutationScheme& scheme, const Samples& block_sums, std::span<const double> observed,
                       std::int64_t permutations);

/// For larger families: the p-value of each of `observed` against the permuted z-scores of its column. A column is
/// permuted until so many have reached it that its p-value is known to a tenth of its size (Besag and Clifford 1991),
/// or `most` times, or until all columns together have cost `most_work` multiplications.
std::vector<double> sequential_p_values(const PermutationScheme& scheme, Samples block_sums,
                                        std::span<const double> observed, std::int64_t most, double most_work = 1e11);

}  // namespace rewired
