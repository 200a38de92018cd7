#pragma once

#include <cstdint>
#include <vector>

#include "study/design/condition.hpp"
#include "study/groups.hpp"

namespace rewired {

/// The cross-products of the genes over all the cells of each cluster, which is one donor in one group. Whole clusters
/// trade labels, so these serve every permutation and the cells are not needed again.
struct DonorSums {
    /// For each cluster, a column that holds the lower triangle of its matrix.
    Eigen::MatrixXf products;
    /// What is left of each cluster's cells after centring.
    std::vector<double> freedom;
    /// A sample of the cohort in each cluster, whose label it takes.
    std::vector<int> delegates;
    /// All the cells of each real group.
    std::vector<std::int64_t> group_sizes;
    Index genes = 0;

    DonorSums() = default;
    /// `clusters` has every cluster among the cohort's samples.
    DonorSums(const std::vector<int>& clusters, int groups, Index gene_count);

    [[nodiscard]] bool empty() const { return delegates.empty(); }
    static double bytes_for(double clusters, double genes) {
        return sizeof(float) * clusters * genes * (genes + 1) / 2;
    }

    /// `scores` are cells of one real group, centred within their `clusters`.
    void add(int group, const Samples& scores, const std::vector<int>& clusters);

    /// For each group, about as many rows as genes that have exactly the cross-products of its cells. They are no
    /// samples, so only a method that needs nothing but cross-products can use them.
    [[nodiscard]] Groups groups(const Labelling& labelling) const;
};

}  // namespace rewired
