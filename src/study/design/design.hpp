#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/random.hpp"
#include "numeric/matrix.hpp"

namespace rewired {

inline constexpr int fewest_samples = 8;

/// For each sample: 0 for a control, 1 for a case, or `left_out`.
using Labels = std::vector<std::uint8_t>;
inline constexpr std::uint8_t left_out = 2;

/// The samples of the controls, then those of the cases.
using GroupRows = std::array<std::vector<int>, 2>;
GroupRows rows_of(const Labels& labels);

/// What ties the samples of a study together, and so limits how they may be relabelled.
struct Design {
    /// Each sample's independent unit. A unit that is in both groups can only swap its own two labels.
    std::vector<int> units;
    /// Each sample's stratum. A unit that is in one group trades labels only within its stratum.
    std::vector<int> strata;
    /// Where donors gave many samples, each sample's donor and group, within which it is centred. Otherwise empty.
    std::vector<int> clusters;
    /// A row for each sample. Removed from each group of every labelling, so that all lose the same freedom.
    Matrix covariates;
};

/// A uniform draw from the labellings that the design allows and that leave both groups large enough.
Labels permuted_labels(const Design& design, const Labels& observed, Random& random);

/// Keeps a share of the units that are only controls, of those that are only cases, and of those in both groups.
Labels subsampled_labels(const Design& design, const Labels& observed, double share, Random& random);

/// May be infinite.
double count_labellings(const Design& design, const Labels& observed);

/// Numbers the distinct pairs of levels from 0, in the order in which they first occur.
std::vector<int> crossed(const std::vector<int>& first, const std::vector<int>& second);

/// How many samples each level has.
std::vector<int> level_sizes(const std::vector<int>& levels);

}  // namespace rewired
