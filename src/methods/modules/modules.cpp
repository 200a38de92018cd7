#include "methods/modules/modules.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include "base/progress.hpp"
#include "methods/modules/factors.hpp"
#include "numeric/fisher_z.hpp"
#include "numeric/linalg/lapack.hpp"

namespace rewired {
namespace {

constexpr int most_modules = 20;
constexpr int samples_per_module = 5;
constexpr std::size_t fewest_members = 5;
constexpr int refinements = 6;
/// A member's correlation with the score is this many standard errors, and this share of that of the leading members.
constexpr double least_member_z = 3;
constexpr float least_share_of_leaders = 0.4F;

/// A cause that no module spans gets a module of so many genes, which follow it by this many standard errors.
constexpr std::size_t most_seated = 30;
constexpr double least_seated_z = 5;

float correlation_at(double z, const PooledScores& pooled) {
    return static_cast<float>(std::tanh(z / std::sqrt(pooled.total_effective() - 3)));
}

/// Gives each gene to the column of `correlations` in which it is largest, if it is large enough there.
Modules assign_genes(const PooledScores& pooled, const Samples& correlations) {
    std::vector<std::vector<int>> followers(correlations.cols());
    for (int gene = 0; gene < correlations.rows(); ++gene) {
        Index best = 0;
        correlations.row(gene).cwiseAbs().maxCoeff(&best);
        followers[best].push_back(gene);
    }
    const float beyond_noise = correlation_at(least_member_z, pooled);
    Modules modules{{}, std::vector<int>(correlations.rows(), -1)};
    for (Index column = 0; column < correlations.cols(); ++column) {
        Module module{std::move(followers[column])};
        if (module.genes.size() < fewest_members) continue;
        const auto size = [&](int gene) { return std::abs(correlations(gene, column)); };
        std::ranges::stable_sort(module.genes, std::greater(), size);
        const float least = std::max(beyond_noise, least_share_of_leaders * size(module.genes[fewest_members - 1]));
        std::erase_if(module.genes, [&](int gene) { return size(gene) < least; });
        if (module.genes.size() < fewest_members) continue;
        for (const int gene : module.genes) module.weights.push_back(correlations(gene, column));
        const float spread = module_score(pooled.values, module).norm() / std::sqrt(std::ssize(pooled.rows) * 1.0F);
        const float scale = std::copysign(1 / spread, std::reduce(module.weights.begin(), module.weights.end()));
        for (float& weight : module.weights) weight *= scale;
        modules.each.push_back(std::move(module));
    }
    std::ranges::stable_sort(modules.each, std::greater(), [](const Module& module) { return module.genes.size(); });
    for (int place = 0; place < std::ssize(modules.each); ++place) {
        for (const int gene : modules.each[place].genes) modules.module_of[gene] = place;
    }
    return modules;
}

Samples correlations_with_scores(const Samples& values, const Modules& modules) {
    Samples correlations = cross_products(values, module_scores(values, modules) / static_cast<float>(values.rows()));
    for (Index place = 0; place < correlations.cols(); ++place) {
        const Module& module = modules.each[place];
        for (std::size_t k = 0; k < module.genes.size(); ++k) {
            float& correlation = correlations(module.genes[k], place);
            correlation = correlation_without_own_share(correlation, module.weights[k]);
        }
    }
    return correlations;
}

/// The genes' loadings on the combinations of factors that the modules' scores mostly miss.
Samples loadings_beyond(const Modules& modules, const Samples& loadings) {
    Matrix spanned = Matrix::Zero(loadings.cols(), std::ssize(modules.each));
    for (Index place = 0; place < spanned.cols(); ++place) {
        const Module& module = modules.each[place];
        for (std::size_t k = 0; k < module.genes.size(); ++k)
            spanned.col(place) += (module.weights[k] * loadings.row(module.genes[k])).cast<double>().transpose();
    }
    const Matrix missed =
        symmetric_eigen(times_own_transpose(spanned)).vectors.leftCols(spanned.rows() - spanned.cols());
    return varimax(loadings.lazyProduct(missed.cast<float>()));
}

/// A cause such as a batch can touch every gene and be the main one of none. It takes the genes that follow it best.
Modules seat_missed_causes(const PooledScores& pooled, const Modules& modules, const Samples& loadings) {
    const Samples missed = loadings_beyond(modules, loadings);
    Samples correlations = Samples::Zero(missed.rows(), loadings.cols());
    correlations.leftCols(std::ssize(modules.each)) = correlations_with_scores(pooled.values, modules);
    std::vector<int> genes(missed.rows());
    std::iota(genes.begin(), genes.end(), 0);
    const std::size_t seats = std::min(most_seated, genes.size() / loadings.cols());
    for (Index cause = 0; cause < missed.cols(); ++cause) {
        const auto size = [&](int gene) { return std::abs(missed(gene, cause)); };
        std::ranges::stable_sort(genes, std::greater(), size);
        if (seats < fewest_members || size(genes[seats - 1]) < correlation_at(least_seated_z, pooled)) continue;
        for (const int gene : std::span(genes).first(seats)) {
            correlations.row(gene).setZero();
            correlations(gene, std::ssize(modules.each) + cause) = missed(gene, cause);
        }
    }
    return assign_genes(pooled, correlations);
}

}  // namespace

Modules find_modules(const PooledScores& pooled) {
    const double freedom = pooled.total_effective() - static_cast<double>(pooled.group_count());
    const int most = std::min(most_modules, static_cast<int>(pooled.total_effective()) / samples_per_module);
    const Samples loadings = varimax(factor_loadings(pooled.values, freedom, most));
    if (loadings.cols() == 0) return {{}, std::vector<int>(pooled.values.cols(), -1)};
    Modules modules = assign_genes(pooled, loadings);
    for (int step = 0; step < refinements && !modules.each.empty(); ++step) {
        check_cancelled();
        modules = assign_genes(pooled, correlations_with_scores(pooled.values, modules));
    }
    const bool missed_some = !modules.each.empty() && std::ssize(modules.each) < loadings.cols();
    return missed_some ? seat_missed_causes(pooled, modules, loadings) : modules;
}

Eigen::VectorXf module_score(const Samples& values, const Module& module) {
    Eigen::VectorXf score = Eigen::VectorXf::Zero(values.rows());
    for (std::size_t k = 0; k < module.genes.size(); ++k) score += module.weights[k] * values.col(module.genes[k]);
    return score;
}

Samples module_scores(const Samples& values, const Modules& modules) {
    Samples scores(values.rows(), std::ssize(modules.each));
    for (Index place = 0; place < scores.cols(); ++place) scores.col(place) = module_score(values, modules.each[place]);
    return scores;
}

float correlation_without_own_share(float covariance, float weight, float score_variance) {
    const float variance = score_variance - 2 * weight * covariance + weight * weight;
    return variance > 0 ? bounded_correlation((covariance - weight) / std::sqrt(variance)) : 0;
}

}  // namespace rewired
