#include "numeric/correlation/correlation_blocks.hpp"

#include "numeric/kernels/product.hpp"
#include "numeric/linalg/lapack.hpp"

namespace rewired {
namespace {

using Columns = Eigen::Ref<const Samples>;

void mean_products(const Columns& left, const Columns& right, const Eigen::Ref<Eigen::MatrixXf>& out) {
    multiply(out, left.transpose(), right, {.weight = 1 / static_cast<double>(left.rows())});
}

}  // namespace

CorrelationBlocks::CorrelationBlocks(const Samples& standardised, Index genes_held) : values_(standardised) {
    if (genes() > genes_held) return;
    whole_.resize(genes(), genes());
    multiply_lower(whole_, values_.transpose(), values_, {.weight = 1 / static_cast<double>(samples())});
    mirror_lower_triangle(whole_);
}

CorrelationBlocks::Block CorrelationBlocks::block(Index row, Index rows, Index column, Index columns,
                                                  Eigen::MatrixXf& scratch) const {
    if (is_held()) return {&whole_(row, column), rows, columns, Eigen::OuterStride<>(genes())};
    if (scratch.size() < rows * columns) scratch.resize(rows, columns);
    mean_products(values_.middleCols(row, rows), values_.middleCols(column, columns),
                  Eigen::Map<Eigen::MatrixXf>(scratch.data(), rows, columns));
    return {scratch.data(), rows, columns, Eigen::OuterStride<>(rows)};
}

void CorrelationBlocks::among(std::span<const int> genes, Eigen::MatrixXf& out) const {
    const auto count = std::ssize(genes);
    if (is_held()) {
        for (Index column = 0; column < count; ++column) {
            const float* from = &whole_(0, genes[column]);
            for (Index row = 0; row < count; ++row) out(row, column) = from[genes[row]];
        }
        return;
    }
    for (const int gene : genes) prefetch(gene);
    Samples gathered(samples(), count);
    for (Index k = 0; k < count; ++k) gathered.col(k) = values_.col(genes[k]);
    mean_products(gathered, gathered, out.topLeftCorner(count, count));
}

void CorrelationBlocks::prefetch(int gene) const {
    // The processor follows a longer column by itself.
    constexpr Index line = 16, most = 16 * line;
    if (is_held()) return;
    for (Index row = 0; row < std::min(samples(), most); row += line) __builtin_prefetch(&values_.coeffRef(row, gene));
}

float CorrelationBlocks::between(int a, int b) const {
    if (is_held()) return whole_(a, b);
    return values_.col(a).dot(values_.col(b)) / static_cast<float>(samples());
}

}  // namespace rewired
