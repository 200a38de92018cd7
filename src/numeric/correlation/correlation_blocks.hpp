#pragma once

#include <span>

#include "numeric/matrix.hpp"

namespace rewired {

/// The Pearson correlations of standardised columns, a block at a time. With few genes the whole matrix is computed
/// once; with many, no gene-by-gene matrix is ever held.
class CorrelationBlocks {
public:
    using Block = Eigen::Map<const Eigen::MatrixXf, 0, Eigen::OuterStride<>>;

    static constexpr Index most_genes_held = 3000;

    /// Keeps a reference to `standardised`.
    explicit CorrelationBlocks(const Samples& standardised, Index genes_held = most_genes_held);

    /// The block of the matrix that starts at this row and column. It may live in `scratch`.
    [[nodiscard]] Block block(Index row, Index rows, Index column, Index columns, Eigen::MatrixXf& scratch) const;

    /// The correlations among these genes, written to the top left corner of `out`.
    void among(std::span<const int> genes, Eigen::MatrixXf& out) const;

    [[nodiscard]] float between(int a, int b) const;

    /// Starts to fetch what the two calls above read of this gene, so that the waits for several genes overlap.
    void prefetch(int gene) const;

    [[nodiscard]] bool is_held() const { return whole_.size() > 0; }
    [[nodiscard]] Index genes() const { return values_.cols(); }
    [[nodiscard]] Index samples() const { return values_.rows(); }

    /// The bytes that one group's correlations take.
    static double memory(double genes) { return genes <= most_genes_held ? 4 * genes * genes : 0; }

private:
    const Samples& values_;
    Eigen::MatrixXf whole_;
};

}  // namespace rewired
