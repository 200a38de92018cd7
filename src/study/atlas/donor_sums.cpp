#include "study/atlas/donor_sums.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <stdexcept>

#include "base/parallel.hpp"
#include "numeric/kernels/product.hpp"
#include "numeric/linalg/lapack.hpp"
#include "study/design/design.hpp"

namespace rewired {
namespace {

constexpr Index genes_in_a_strip = 96;

/// Where a column starts in a lower triangle that is stored column after column.
Index triangle_start(Index column, Index size) {
    return column * size - column * (column - 1) / 2;
}

/// The lower triangle of the correlations. A gene that does not vary has only the 1 of its diagonal.
Matrix summed_correlations(const DonorSums& sums, const std::vector<std::pair<int, float>>& weighted_clusters,
                           std::vector<bool>& varies) {
    const Index genes = sums.genes;
    Vector scales = Vector::Zero(genes);
    for (Index gene = 0; gene < genes; ++gene) {
        for (const auto& [cluster, weight] : weighted_clusters)
            scales[gene] += weight * sums.products(triangle_start(gene, genes), cluster);
        varies.push_back(scales[gene] > 0);
        scales[gene] = varies.back() ? 1 / std::sqrt(scales[gene]) : 0;
    }
    Matrix correlations(genes, genes);
    parallel_blocks(genes, genes_in_a_strip, [&](Index begin, Index end) {
        const Index first = triangle_start(begin, genes);
        Eigen::VectorXf strip = Eigen::VectorXf::Zero(triangle_start(end, genes) - first);
        for (const auto& [cluster, weight] : weighted_clusters)
            strip += weight * sums.products.col(cluster).segment(first, strip.size());
        for (Index gene = begin; gene < end; ++gene) {
            const auto products = strip.segment(triangle_start(gene, genes) - first, genes - gene).cast<double>();
            correlations.col(gene).tail(genes - gene) = scales[gene] * products.cwiseProduct(scales.tail(genes - gene));
            correlations(gene, gene) = 1;
        }
    });
    return correlations;
}

/// Genes that copy each other, or a group of fewer cells than genes, leave the matrix singular up to rounding.
Matrix factor_of(Matrix correlations) {
    for (const double ridge : {0.0, 1e-5, 1e-4, 1e-3, 1e-2}) {
        correlations.diagonal().setConstant(1 + ridge);
        if (std::optional<Matrix> factor = cholesky(correlations)) return std::move(*factor) / std::sqrt(1 + ridge);
    }
    throw std::logic_error("sums of cross-products are not positive semidefinite");
}

/// Multiplies each row by a Hadamard matrix, whose size is a power of two.
void mix_columns(Eigen::Ref<Samples> rows) {
    for (Index half = 1; half < rows.cols(); half *= 2) {
        for (Index column = 0; column < rows.cols(); ++column) {
            if ((column & half) != 0) continue;
            for (Index row = 0; row < rows.rows(); ++row) {
                const float left = rows(row, column), right = rows(row, column + half);
                rows(row, column) = left + right;
                rows(row, column + half) = left - right;
            }
        }
    }
}

/// A triangular factor has the right cross-products, but most of each gene in one row. A Hadamard matrix spreads that
/// over all rows, and leaving its constant column unused gives each gene a mean of 0.
Samples rows_with_factor(const Matrix& factor, const std::vector<bool>& varies) {
    const Index genes = factor.rows(), count = static_cast<Index>(std::bit_ceil<std::size_t>(genes + 1));
    Samples values(count, genes);
    parallel_blocks(genes, genes_in_a_strip, [&](Index begin, Index end) {
        Samples strip = Samples::Zero(end - begin, count);
        strip.middleCols(1, end) = factor.block(begin, 0, end - begin, end).cast<float>();
        mix_columns(strip);
        for (Index gene = begin; gene < end; ++gene)
            values.col(gene) = strip.row(gene - begin) * (varies[gene] ? 1 : 0);
    });
    return values;
}

}  // namespace

DonorSums::DonorSums(const std::vector<int>& clusters, int groups, Index gene_count)
    : products(Eigen::MatrixXf::Zero(triangle_start(gene_count, gene_count), std::ranges::max(clusters) + 1)),
      freedom(products.cols()),
      delegates(products.cols()),
      group_sizes(groups),
      genes(gene_count) {
    for (int sample = 0; sample < clusters.size(); ++sample) delegates[clusters[sample]] = sample;
}

void DonorSums::add(int group, const Samples& scores, const std::vector<int>& clusters) {
    group_sizes[group] += scores.rows();
    GroupRows rows(delegates.size());
    for (int row = 0; row < clusters.size(); ++row) rows[clusters[row]].push_back(row);
    parallel_for(std::ssize(rows), [&](Index cluster) {
        if (rows[cluster].size() < 2) return;
        freedom[cluster] += static_cast<double>(rows[cluster].size() - 1);
        const Samples cells = scores(rows[cluster], Eigen::indexing::all);
        Samples square(genes, genes);
        multiply_lower(square, cells.transpose(), cells);
        for (Index gene = 0; gene < genes; ++gene)
            products.col(cluster).segment(triangle_start(gene, genes), genes - gene) +=
                square.col(gene).tail(genes - gene);
    });
}

Groups DonorSums::groups(const Labelling& labelling) const {
    Groups groups{std::vector<Group>(labelling.rows.size())};
    for (int number = 0; number < groups.each.size(); ++number) {
        std::vector<std::pair<int, float>> weighted_clusters;
        double total = 0, squares = 0;
        for (int cluster = 0; cluster < delegates.size(); ++cluster) {
            if (labelling.groups[delegates[cluster]] != number) continue;
            const double weight = labelling.weights.size() > 0 ? labelling.weights[delegates[cluster]] : 1;
            weighted_clusters.emplace_back(cluster, weight);
            total += weight * freedom[cluster];
            squares += weight * weight * freedom[cluster];
        }
        std::vector<bool> varies;
        const Matrix factor = factor_of(summed_correlations(*this, weighted_clusters, varies));
        Group& group = groups.each[number];
        group.values = rows_with_factor(factor, varies);
        group.worth = (1 + (squares > 0 ? total * total / squares : 0)) / static_cast<double>(group.values.rows());
    }
    return groups;
}

}  // namespace rewired
