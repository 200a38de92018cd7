#pragma once

#include <vector>

#include "base/random.hpp"
#include "study/design/condition.hpp"

namespace rewired {

/// What ties the samples of a study together, and so limits how they may be relabelled.
struct Design {
    /// Each sample's independent unit. A unit with several values of the condition can only reorder its own.
    std::vector<int> units;
    /// Each sample's stratum. A unit with one value trades it only within its stratum.
    std::vector<int> strata;
    /// Where donors gave many samples, each sample's donor and group, within which it is centred. Otherwise empty.
    std::vector<int> clusters;
    /// A row for each sample. Removed from each group of every labelling, so that all lose the same freedom.
    Matrix covariates;
    /// Empty, or each sample's level of a factor too large to be among those. It is removed by centring.
    std::vector<int> batches;
    /// For a trait, its smooth terms. They are removed like covariates, but a row moves with its value of the trait.
    Matrix trend;

    /// Each sample's cluster and batch together; empty if there are neither.
    [[nodiscard]] std::vector<int> centres() const;
    /// How many terms the covariates and the batches have.
    [[nodiscard]] int terms() const;
};

/// A slot is the samples of one unit that share a value of the condition. A permutation reorders slots.
struct Slots {
    std::vector<int> of_sample;
    std::vector<int> first_samples;
    std::vector<int> sizes;
    std::vector<std::vector<int>> of_unit;
    /// For each stratum, the slots that are alone in their unit.
    std::vector<std::vector<int>> of_stratum;

    /// `values` are those of `Condition::values`.
    Slots(const Design& design, const std::vector<int>& values);
};

/// For each slot, the sample whose condition it takes. A uniform draw from the orders that the design allows and that
/// leave every group large enough.
std::vector<int> reorder_slots(const Slots& slots, const Condition& condition, Random& random);

/// One such draw, for each sample.
Labelling draw_permutation(const Design& design, const Condition& condition, Random& random);

/// Keeps a share of the units that are only in one group, for each group, and of those that are in several.
Labelling draw_subsample(const Design& design, const Condition& condition, double share, Random& random);

/// May be infinite.
double count_labellings(const Design& design, const Condition& condition);

/// Numbers the distinct pairs of levels from 0, in the order in which they first occur.
std::vector<int> crossed(const std::vector<int>& first, const std::vector<int>& second);

/// How many samples each level has.
std::vector<int> level_sizes(const std::vector<int>& levels);

}  // namespace rewired
