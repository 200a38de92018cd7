#include "numeric/lasso/nodewise_lasso.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>

#include "base/parallel.hpp"
#include "numeric/kernels/aligned_numbers.hpp"

namespace rewired {
namespace {

constexpr std::int64_t genes_a_task = 64;

}  // namespace

struct NodewiseLasso::Workspace {
    Vector zeros;
    std::vector<int> last_taken_by;
    std::vector<int> wanted{};
    AlignedNumbers gram{};
    AlignedNumbers gradient{};
};

NodewiseLasso::NodewiseLasso(const Matrix& correlation, double tolerance, int sweeps)
    : correlation_(correlation), tolerance_(tolerance), sweeps_(sweeps), gradients_(correlation) {
    for (int gene = 0; gene < correlation.rows(); ++gene) residuals_.push_back({{gene, 1}});
}

bool NodewiseLasso::solve(double penalty) {
    const Index genes = correlation_.rows();
    std::atomic<bool> converged = true;
    parallel_blocks(genes, genes_a_task, [&](std::int64_t begin, std::int64_t end) {
        Workspace workspace{Vector::Zero(genes), std::vector<int>(genes, -1)};
        for (auto gene = static_cast<int>(begin); gene < end; ++gene) {
            if (!solve_gene(gene, penalty, workspace)) converged = false;
        }
    });
    return converged;
}

/// Solves on the predictors taken so far, and takes more until none is left that should be in the model.
bool NodewiseLasso::solve_gene(int gene, double penalty, Workspace& workspace) {
    const Index genes = correlation_.rows();
    std::vector<WeightedColumn>& terms = residuals_[gene];
    std::vector<int>& wanted = workspace.wanted;
    double* const gradient = &gradients_(0, gene);
    for (const WeightedColumn& term : terms) workspace.last_taken_by[term.column] = gene;
    bool converged = true;
    for (std::size_t solved = 1;; solved = terms.size()) {
        wanted.clear();
        for (Index other = 0; (other = find_gap(gradient, workspace.zeros.data(), other, genes, penalty)) < genes;
             ++other) {
            if (workspace.last_taken_by[other] != gene) wanted.push_back(static_cast<int>(other));
        }
        // Correlated genes all look needed until a few of them are in, so only the strongest are taken at once.
        if (const std::size_t batch = terms.size() + 8; wanted.size() > batch) {
            std::ranges::partial_sort(wanted, wanted.begin() + batch, {},
                                      [&](int other) { return -std::abs(gradient[other]); });
            wanted.resize(batch);
        }
        for (const int other : wanted) {
            workspace.last_taken_by[other] = gene;
            terms.push_back({other, 0});
        }
        if (terms.size() == solved) break;
        converged = descend(gene, penalty, workspace);
        sum_columns(correlation_, terms, gradient);
    }
    std::erase_if(terms, [](const WeightedColumn& term) { return term.weight == 0; });
    return converged;
}

bool NodewiseLasso::descend(int gene, double penalty, Workspace& workspace) {
    const auto predictors = std::span(residuals_[gene]).subspan(1);
    const Index count = std::ssize(predictors), stride = AlignedNumbers::padded(count);
    workspace.gram.set_zero(count * stride);
    workspace.gradient.set_zero(stride);
    for (Index k = 0; k < count; ++k) {
        const double* column = &correlation_(0, predictors[k].column);
        workspace.gradient[k] = gradients_(predictors[k].column, gene);
        for (Index row = 0; row < count; ++row) workspace.gram[k * stride + row] = column[predictors[row].column];
    }
    return descend_small_lasso(workspace.gram.data(), stride, predictors, workspace.gradient.data(), penalty,
                               tolerance_, sweeps_);
}

void NodewiseLasso::partial_correlations(Matrix& out) const {
    const Index genes = correlation_.rows();
    const Matrix transposed = gradients_.transpose();
    out.resize(genes, genes);
    parallel_blocks(genes, genes_a_task, [&](std::int64_t begin, std::int64_t end) {
        for (Index gene = begin; gene < end; ++gene) sum_columns(transposed, residuals_[gene], &out(0, gene));
    });
    for (int gene = 0; gene < genes; ++gene) {
        for (const auto& [other, weight] : std::span(residuals_[gene]).subspan(1)) {
            out(std::max(gene, other), std::min(gene, other)) -= out(other, other) * weight;
        }
    }
    const Eigen::ArrayXd scale = out.diagonal().array().rsqrt();
    for (Index gene = 0; gene < genes; ++gene) {
        out.col(gene).tail(genes - gene).array() *= scale[gene] * scale.tail(genes - gene);
    }
}

}  // namespace rewired
