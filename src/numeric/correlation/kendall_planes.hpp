#pragma once

#include <cstdint>
#include <vector>

#include "numeric/matrix.hpp"

namespace rewired {

/// For each gene, the rank of each sample among the gene's distinct values.
struct DenseRanks {
    Eigen::MatrixXi ranks;
    std::vector<std::int64_t> tied_pairs;
};

/// Ranks are compared in 16 bits.
inline constexpr Index most_plane_samples = 32767;

/// Up to how many samples bit planes beat sorting on this processor.
Index samples_where_planes_win();

/// Adds the concordant minus the discordant pairs of samples to the lower triangle of `scores`.
void add_concordance_by_planes(const DenseRanks& genes, Matrix& scores);

}  // namespace rewired
