#include "numeric/lasso/nodewise_lasso.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <utility>

#include "base/parallel.hpp"
#include "numeric/kernels/aligned_numbers.hpp"

namespace rewired {
namespace {

constexpr std::int64_t genes_a_task = 64;
constexpr Index widest_vector = 16;

}  // namespace

template <typename Real>
struct NodewiseLasso<Real>::Workspace {
    std::vector<int> last_taken_by;
    std::vector<int> wanted;
    /// The correlations among the first `known` predictors of the gene in hand, in columns `stride` apart.
    AlignedNumbers gram{};
    Index known = 0, stride = 0;
    AlignedNumbers gradient{};
};

template <typename Real>
NodewiseLasso<Real>::NodewiseLasso(const Matrix& correlation, double tolerance, int sweeps)
    : genes_(correlation.rows()),
      correlation_(Eigen::MatrixX<Real>::Zero((genes_ + widest_vector - 1) / widest_vector * widest_vector, genes_)),
      transposed_gradients_(correlation_),
      tolerance_(tolerance),
      sweeps_(sweeps) {
    correlation_.topRows(genes_) = correlation.cast<Real>();
    gradients_ = correlation_;
    for (int gene = 0; gene < genes_; ++gene) residuals_.push_back({{gene, 1}});
}

template <typename Real>
bool NodewiseLasso<Real>::solve(double penalty) {
    std::atomic<bool> converged = true;
    parallel_blocks(genes_, genes_a_task, [&](std::int64_t begin, std::int64_t end) {
        Workspace workspace{std::vector<int>(genes_, -1), std::vector<int>(genes_)};
        for (auto gene = static_cast<int>(begin); gene < end; ++gene) {
            if (!solve_gene(gene, penalty, workspace)) converged = false;
        }
    });
    return converged;
}

/// Solves on the predictors taken so far, and takes more until none is left that should be in the model.
template <typename Real>
bool NodewiseLasso<Real>::solve_gene(int gene, double penalty, Workspace& workspace) {
    std::vector<WeightedColumn>& terms = residuals_[gene];
    Real* const gradient = &gradients_(0, gene);
    for (const WeightedColumn& term : terms) workspace.last_taken_by[term.column] = gene;
    workspace.known = 0;
    bool converged = true;
    for (std::size_t solved = 1;; solved = terms.size()) {
        int* const wanted = workspace.wanted.data();
        int* end = wanted + list_gaps(gradient, nullptr, genes_, static_cast<Real>(penalty), wanted);
        end = std::remove_if(wanted, end, [&](int other) { return workspace.last_taken_by[other] == gene; });
        // Correlated genes all look needed until a few of them are in, so only the strongest are taken at once.
        if (const Index batch = std::ssize(terms) + 8; end - wanted > batch) {
            std::ranges::nth_element(wanted, wanted + batch, end, {},
                                     [&](int other) { return -std::abs(gradient[other]); });
            end = wanted + batch;
        }
        for (const int other : std::span(wanted, end)) {
            workspace.last_taken_by[other] = gene;
            terms.push_back({other, 0});
        }
        if (terms.size() == solved) break;
        const auto predictors = std::span(terms).subspan(1);
        complete_gram(predictors, workspace);
        for (Index k = 0; k < std::ssize(predictors); ++k) workspace.gradient[k] = gradient[predictors[k].column];
        converged = descend_small_lasso(workspace.gram.data(), workspace.stride, predictors, workspace.gradient.data(),
                                        penalty, tolerance_, sweeps_);
        sum_columns(correlation_, terms, gradient);
    }
    std::erase_if(terms, [](const WeightedColumn& term) { return term.weight == 0; });
    return converged;
}

template <typename Real>
void NodewiseLasso<Real>::complete_gram(std::span<const WeightedColumn> predictors, Workspace& workspace) const {
    const Index count = std::ssize(predictors);
    if (count > workspace.stride) {
        workspace.known = 0;
        workspace.stride = AlignedNumbers::padded(count + 16) | 8;
        workspace.gram.set_zero(workspace.stride * workspace.stride);
    }
    const Index stride = workspace.stride;
    workspace.gradient.set_zero(stride);
    double* const gram = workspace.gram.data();
    for (Index k = std::exchange(workspace.known, count); k < count; ++k) {
        const Real* column = &correlation_(0, predictors[k].column);
        for (Index row = 0; row <= k; ++row)
            gram[k * stride + row] = gram[row * stride + k] = column[predictors[row].column];
    }
}

template <typename Real>
void NodewiseLasso<Real>::partial_correlations(Eigen::MatrixX<Real>& out) {
    const Index rows = correlation_.rows();
    out.resize(genes_, genes_);
    parallel_blocks(genes_, widest_vector, [&](Index begin, Index end) {
        transposed_gradients_.block(begin, 0, end - begin, genes_) =
            gradients_.block(0, begin, genes_, end - begin).transpose();
    });
    parallel_blocks(genes_, genes_a_task, [&](Index begin, Index end) {
        Eigen::VectorX<Real> sum(rows - begin);
        for (Index gene = begin; gene < end; ++gene) {
            sum_columns(transposed_gradients_.bottomRows(rows - begin), residuals_[gene], sum.data());
            out.col(gene).tail(genes_ - begin) = sum.head(genes_ - begin);
        }
    });
    for (int gene = 0; gene < genes_; ++gene) {
        for (const auto& [other, weight] : std::span(residuals_[gene]).subspan(1)) {
            out(std::max(gene, other), std::min(gene, other)) -= out(other, other) * static_cast<Real>(weight);
        }
    }
    const Eigen::ArrayX<Real> scale = out.diagonal().array().sqrt().inverse();
    for (Index gene = 0; gene < genes_; ++gene) {
        out.col(gene).tail(genes_ - gene).array() *= scale[gene] * scale.tail(genes_ - gene);
    }
}

template class NodewiseLasso<float>;
template class NodewiseLasso<double>;

}  // namespace rewired
