#include "methods/modules/common_scale.hpp"

#include <cmath>

#include "methods/modules/factors.hpp"
#include "numeric/fisher_z.hpp"
#include "numeric/linalg/lapack.hpp"

namespace rewired {
namespace {

/// Keeps a variance that should be positive clear of 0, relative to the whole of which it is a part.
double positive_part(double part, double whole) {
    return std::max(part, 1e-4 * whole + 1e-30);
}

}  // namespace

double z_along(std::span<const Estimate> estimates, std::span<const double> pattern, std::span<const double> sizes) {
    double total = 0, mean = 0, contrast = 0, variance = 0;
    for (std::size_t k = 0; k < sizes.size(); ++k) {
        total += sizes[k];
        mean += sizes[k] * pattern[k];
    }
    for (std::size_t k = 0; k < sizes.size(); ++k) {
        const double weight = sizes[k] * (pattern[k] - mean / total);
        contrast += weight * estimates[k].value;
        variance += weight * weight * estimates[k].variance;
    }
    return variance > 0 ? contrast / std::sqrt(variance) : 0;
}

CommonScale::CommonScale(const PooledScores& pooled, const Modules& modules, const Samples& spreads) {
    for (Index group = 0; group < pooled.group_count(); ++group) {
        const Vector spread = spreads.col(group).cast<double>();
        Modules scaled = modules;
        for (Module& module : scaled.each) {
            for (std::size_t k = 0; k < module.genes.size(); ++k) module.weights[k] *= spreads(module.genes[k], group);
        }
        const Samples scores = module_scores(pooled.values, scaled);
        const Samples shared = pooled.shares.col(group).asDiagonal() * scores;
        Moments& moments = groups_.emplace_back(Moments{pooled.effective[group], spread.cwiseAbs2()});
        moments.covariances = spread.asDiagonal() * cross_products(pooled.values, shared).cast<double>();
        Matrix& among = moments.score_covariances = cross_products(scores, shared).cast<double>();
        among.diagonal().array() += 1e-4 * among.diagonal().array() + 1e-12;

        const Matrix slopes = positive_definite_solve(among, moments.covariances.transpose())
                                  .value_or(Matrix::Zero(among.rows(), spread.size()));
        const Vector explained = slopes.transpose().cwiseProduct(moments.covariances).rowwise().sum();
        const double freedom = std::max(moments.samples - 1 - static_cast<double>(among.rows()), 1.0);
        moments.noise = ((moments.variances - explained) * ((moments.samples - 1) / freedom))
                            .cwiseMin(moments.variances)
                            .cwiseMax(0);
        moments.reliabilities.resize(among.rows());
        for (Index place = 0; place < among.rows(); ++place) {
            const Module& module = modules.each[place];
            const double whole = among(place, place);
            double common = whole;
            for (std::size_t k = 0; k < module.genes.size(); ++k) {
                const int gene = module.genes[k];
                const double weight = module.weights[k];
                // A member explains some of itself through the score: its leverage.
                const double leverage = std::clamp(weight * slopes(place, gene), 0.0, 0.5);
                moments.noise[gene] = std::min(moments.noise[gene] / (1 - leverage), moments.variances[gene]);
                moments.covariances(gene, place) -= weight * moments.noise[gene];
                common -= weight * weight * moments.noise[gene];
            }
            moments.reliabilities[place] = positive_part(common, whole) / whole;
        }
    }
    subtract_expected_covariances();
}

Matrix CommonScale::Moments::cause_covariances() const {
    Matrix causes = score_covariances;
    causes.diagonal().array() *= reliabilities.array();
    return causes;
}

void CommonScale::subtract_expected_covariances() {
    Matrix with_genes = 0 * groups_.front().covariances, causes = 0 * groups_.front().score_covariances;
    for (const Moments& moments : groups_) {
        with_genes += moments.samples * moments.covariances;
        causes += moments.samples * moments.cause_covariances();
    }
    // Two modules with one cause leave a direction without variance, along which no slope can be known.
    const SymmetricEigen eigen = symmetric_eigen(causes);
    const Vector inverses = (eigen.values.array() > 1e-3 * eigen.values.mean()).select(eigen.values.cwiseInverse(), 0);
    const Matrix inverse = eigen.vectors * inverses.asDiagonal() * eigen.vectors.transpose();
    for (Moments& moments : groups_)
        moments.unexpected = moments.covariances - with_genes * (inverse * moments.cause_covariances());
}

Estimate CommonScale::unexpected_covariance(Index group, Index gene, Index module) const {
    const Moments& moments = groups_[group];
    return {moments.unexpected(gene, module),
            moments.noise[gene] * moments.score_covariances(module, module) / moments.samples};
}

Estimate CommonScale::slope(Index group, Index gene, Index module) const {
    const Moments& moments = groups_[group];
    const double covariance = moments.covariances(gene, module), whole = moments.score_covariances(module, module);
    const double common = whole * moments.reliabilities[module];
    const double residual =
        positive_part(moments.variances[gene] - covariance * covariance / whole, moments.variances[gene]);
    return {covariance / common, residual * whole / (common * common * std::max(moments.samples - 2, 1.0))};
}

Estimate CommonScale::slope_given(Index group, Index gene, Index module, Index fixed) const {
    const Moments& moments = groups_[group];
    const Matrix& among = moments.score_covariances;
    const double common = among(fixed, fixed) * moments.reliabilities[fixed];
    const double with_fixed = moments.covariances(gene, fixed), between = among(module, fixed);
    const double covariance = moments.covariances(gene, module) - with_fixed * between / common;
    const double left =
        positive_part(among(module, module) - between * between / among(fixed, fixed), among(module, module));
    const double residual = positive_part(
        moments.variances[gene] - with_fixed * with_fixed / among(fixed, fixed) - covariance * covariance / left,
        moments.variances[gene]);
    return {covariance / left, residual / (left * std::max(moments.samples - 3, 1.0))};
}

Estimate CommonScale::log_noise(Index group, Index gene) const {
    const Moments& moments = groups_[group];
    return {std::log(positive_part(moments.noise[gene], moments.variances[gene])), 2 / moments.samples};
}

Estimate CommonScale::log_variance(Index group, Index module) const {
    // The same noise is added to every group, which keeps the log of a cause that is absent finite.
    double noise = 0;
    for (const Moments& each : groups_)
        noise += each.score_covariances(module, module) * (1 - each.reliabilities[module]) / std::ssize(groups_);
    const Moments& moments = groups_[group];
    const double whole = moments.score_covariances(module, module);
    const double variance = whole * moments.reliabilities[module] + noise;
    return {std::log(variance), 2 * std::pow(whole / variance, 2) / moments.samples};
}

Estimate CommonScale::coupling(Index group, Index first, Index second) const {
    const Moments& moments = groups_[group];
    const Matrix& among = moments.score_covariances;
    const double seen = among(first, second) / std::sqrt(among(first, first) * among(second, second));
    const double reliability = std::max(moments.reliabilities[first] * moments.reliabilities[second], std::abs(seen));
    const double correlation = seen / std::sqrt(reliability);
    const double stretch = (1 - seen * seen) / (1 - correlation * correlation);
    return {fisher_transform(correlation), stretch * stretch / (reliability * std::max(moments.samples - 3, 1.0))};
}

}  // namespace rewired
