#include "methods/consensus/hidden_causes.hpp"

#include "base/parallel.hpp"
#include "methods/consensus/regression.hpp"
#include "methods/modules/factors.hpp"
#include "numeric/kernels/product.hpp"
#include "numeric/linalg/lapack.hpp"

namespace rewired::consensus {
namespace {

/// The inverse square root of a covariance matrix, and 0 in the directions in which nothing varies.
Matrix whitening(const Matrix& covariance) {
    const SymmetricEigen eigen = symmetric_eigen(covariance);
    const Eigen::ArrayXd values = eigen.values;
    const Vector scales = (values > 1e-6 * values.maxCoeff()).select(values.rsqrt(), 0);
    return eigen.vectors * scales.asDiagonal() * eigen.vectors.transpose();
}

Samples cause_scores(const Samples& values, const Samples& causes) {
    Samples scores(values.rows(), causes.cols());
    multiply(scores, values, causes);
    return scores;
}

Matrix mean_squares(const Samples& scores) {
    return times_own_transpose(scores.transpose().cast<double>()) / static_cast<double>(scores.rows());
}

/// For each gene, the few that together predict it best.
std::vector<std::vector<int>> best_predictors(const Network& network, const std::vector<std::vector<int>>& related) {
    std::vector<std::vector<int>> chosen(related.size());
    parallel_blocks(std::ssize(related), 256, [&](Index begin, Index end) {
        Regression regression(network);
        for (auto gene = static_cast<int>(begin); gene < end; ++gene) {
            std::vector<int> members = related[gene];
            members.insert(members.begin(), gene);
            regression.start(members);
            for (int step = 0; step < few_genes; ++step) {
                const int position = regression.best(static_cast<int>(related[gene].size()));
                if (position == 0) break;
                regression.toggle(position);
                chosen[gene].push_back(members[position]);
            }
        }
    });
    return chosen;
}

/// How much variance the components explain in one group once each gene's best predictors are held fixed. A gene's own
/// share is taken out of the scores, and only the part of its coefficients counts that lies along the plain ones.
Matrix strength_left(const Samples& values, const CorrelationBlocks& correlations, const Samples& components,
                     const std::vector<std::vector<int>>& predictors) {
    const Index count = components.cols(), genes = values.cols();
    const Samples scores = cause_scores(values, components);
    const Matrix among_scores = mean_squares(scores);
    const Matrix with_scores = cross_products(values, scores).cast<double>().transpose() / values.rows();
    Matrix plain(genes, count), held(genes, count);
    parallel_blocks(genes, 256, [&](Index begin, Index end) {
        Sweep sweep;
        Eigen::MatrixXf among(few_genes + 1, few_genes + 1);
        for (auto gene = static_cast<int>(begin); gene < end; ++gene) {
            std::vector<int> members = predictors[gene];
            members.insert(members.begin(), gene);
            const Index size = std::ssize(members);
            correlations.among(members, among);
            const Vector own = components.row(gene).cast<double>(), with_gene = with_scores.col(gene);
            Eigen::MatrixXf& matrix = sweep.reset(size + count);
            matrix.topLeftCorner(size, size) = among.topLeftCorner(size, size);
            matrix.block(size, size, count, count) =
                (among_scores - own.lazyProduct(with_gene.transpose()) - (with_gene - own).lazyProduct(own.transpose()))
                    .cast<float>();
            for (Index k = 0; k < size; ++k) {
                matrix.col(k).segment(size, count) = (with_scores.col(members[k]) - among(k, 0) * own).cast<float>();
                matrix.row(k).segment(size, count) = matrix.col(k).segment(size, count);
            }
            sweep.add_ridge(usual_ridge);
            for (Index k = 0; k < count; ++k) sweep.toggle(size + k);
            plain.row(gene) = matrix.col(0).segment(size, count).cast<double>();
            for (Index k = 1; k < size; ++k) sweep.toggle(k);
            held.row(gene) = matrix.col(0).segment(size, count).cast<double>();
        }
    });
    const Matrix along =
        whitening(plain.transpose() * plain) * (plain.transpose() * held) * (among_scores * whitening(among_scores));
    return along.transpose() * along;
}

}  // namespace

Samples find_hidden_causes(const Groups& groups, const PooledScores& pooled,
                           const std::vector<std::vector<int>>& related) {
    const Network network(groups);
    const double samples = pooled.total_effective();
    const int most = std::min(most_predictors, static_cast<int>(std::ranges::min(network.samples)) / 4);
    const double root_of_edge = 1 + std::sqrt(groups.genes() / samples);
    const Samples loadings = factor_loadings(pooled.values, samples - network.count(), most);
    Samples components = loadings.leftCols((loadings.colwise().norm().array() > root_of_edge).count());
    if (components.cols() == 0) return components;
    // From loadings to the weights of scores of variance 1.
    components.array().rowwise() /= components.colwise().squaredNorm().eval().array();

    const std::vector<std::vector<int>> predictors = best_predictors(network, related);
    Matrix strength = Matrix::Zero(components.cols(), components.cols());
    for (int group = 0; group < network.count(); ++group) {
        strength += pooled.effective[group] / samples *
                    strength_left(groups.each[group].values, network.correlations[group], components, predictors);
    }
    const SymmetricEigen eigen = symmetric_eigen(strength);
    const double least = least_cause_strength * root_of_edge;
    const Samples kept = eigen.vectors.rightCols((eigen.values.array() > least).count()).cast<float>();
    // Weighting the genes by their correlations with a direction rids it of the weak components mixed into it.
    return loadings.leftCols(components.cols()).lazyProduct(kept);
}

Eigen::VectorXf remove_causes(Samples& values, const Samples& causes) {
    const Samples scores = cause_scores(values, causes);
    const auto samples = static_cast<float>(values.rows());
    const Samples basis = scores.lazyProduct(whitening(mean_squares(scores)).cast<float>().eval()) / std::sqrt(samples);
    const Samples turned = basis.transpose();
    Eigen::VectorXf left(values.cols());
    parallel_blocks(values.cols(), 256, [&](Index begin, Index end) {
        Samples coefficients(basis.cols(), end - begin);
        multiply(coefficients, turned, values.middleCols(begin, end - begin));
        multiply(values.middleCols(begin, end - begin), basis, coefficients, {.weight = -1, .add = true});
        for (Index gene = begin; gene < end; ++gene) {
            left[gene] = std::sqrt(values.col(gene).squaredNorm() / samples);
            values.col(gene) *= left[gene] > usual_ridge ? 1 / left[gene] : 0;
        }
    });
    return left;
}

Groups without_causes(const Groups& groups, const Samples& causes) {
    Groups adjusted{groups.each};
    for (Group& group : adjusted.each) {
        const Eigen::VectorXf left = remove_causes(group.values, causes);
        if (group.spread.size() > 0) group.spread.array() *= left.array();
        group.worth *= std::max(0.0, 1 - static_cast<double>(causes.cols()) / group.effective());
    }
    return adjusted;
}

}  // namespace rewired::consensus
