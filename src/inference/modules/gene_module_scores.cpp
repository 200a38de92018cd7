#include "inference/modules/gene_module_scores.hpp"

#include <algorithm>
#include <cmath>

#include "methods/modules/contributions.hpp"
#include "methods/modules/factors.hpp"
#include "numeric/fisher_z.hpp"

namespace rewired {
namespace {

/// The prior weight that is spread evenly over the modules, for a gene whose relations cancel in the pooled samples.
constexpr float even_weight = 0.1F;
/// Beside a change in its own module, which has weight 1.
constexpr float weight_of_a_move = 0.7F;
/// A gene that moved follows its second module by at least this much in the pooled samples.
constexpr float slope_after_a_move = 0.25F;
constexpr double largest_allowance = 2;
/// The z-scores at which two modules surely couple differently, and at which a cause surely varies more in one group.
constexpr double certain_coupling = 6;
constexpr double certain_coherence = 8;

float sign_of(float value) {
    return std::copysign(1.0F, value);
}

}  // namespace

std::vector<GeneProfile> gene_profiles(const ModuleProblem& problem) {
    const Samples& values = problem.pooled.values;
    const Samples& scores = problem.scores;
    const Index count = scores.cols(), groups = problem.pooled.group_count();
    std::vector<GeneProfile> profiles(
        values.cols(), {0, 0, Eigen::VectorXf(count), Matrix(groups, count), Eigen::VectorXf::Zero(count)});
    for (Index place = 0; place < count; ++place) {
        const Module& module = problem.modules.each[place];
        for (std::size_t k = 0; k < module.genes.size(); ++k)
            profiles[module.genes[k]].weights[place] = module.weights[k];
    }
    // The pooled samples count as one more group.
    for (Index group = 0; group <= groups; ++group) {
        const Samples shared = group < groups ? Samples(problem.pooled.shares.col(group).asDiagonal() * scores)
                                              : Samples(scores / static_cast<float>(scores.rows()));
        const Samples covariances = cross_products(values, shared);
        const Eigen::VectorXf variances = shared.cwiseProduct(scores).colwise().sum();
        for (Index gene = 0; gene < values.cols(); ++gene) {
            GeneProfile& profile = profiles[gene];
            for (Index place = 0; place < count; ++place) {
                const float covariance = covariances(gene, place);
                profile.correlations[place] =
                    covariance == 0
                        ? 0
                        : correlation_without_own_share(covariance, profile.weights[place], variances[place]);
            }
            if (group < groups) profile.in_groups.row(group) = profile.correlations.cast<double>().transpose();
        }
    }
    const Samples among = cross_products(scores, scores) / static_cast<float>(scores.rows());
    for (GeneProfile& profile : profiles) {
        Eigen::VectorXf sizes = profile.correlations.cwiseAbs();
        sizes.maxCoeff(&profile.own);
        sizes[profile.own] = -1;
        sizes.maxCoeff(&profile.next);
        if (count == 1) continue;
        const float own = profile.correlations[profile.own], next = profile.correlations[profile.next];
        const float between = bounded_correlation(among(profile.own, profile.next));
        profile.next_slope = sign_of(next) * (next - between * own) / (1 - between * between);
    }
    return profiles;
}

void write_gene_contributions(const ModuleProblem& problem, Index gene, const GeneProfile& profile,
                              Eigen::Ref<Samples> contributions) {
    const auto values = problem.pooled.values.col(gene);
    const auto samples = static_cast<float>(values.size());
    const Index count = problem.scores.cols();
    const auto score_of_others = [&](Index module) -> Eigen::VectorXf {
        return std::sqrt(samples) * (problem.scores.col(module) - profile.weights[module] * values).normalized();
    };
    for (Index module = 0; module < count; ++module) {
        const float correlation = profile.correlations[module];
        if (profile.weights[module] == 0) {
            contributions.col(module) = correlation_contributions(values, problem.scores.col(module), correlation);
        } else {
            contributions.col(module) = correlation_contributions(values, score_of_others(module), correlation);
        }
    }
    // A move leaves the slope on the sum of the two scores alone, and changes that on their difference.
    const Eigen::VectorXf own = sign_of(profile.correlations[profile.own]) * score_of_others(profile.own);
    const Eigen::VectorXf next = sign_of(profile.correlations[profile.next]) * score_of_others(profile.next);
    const Eigen::VectorXf sum = (own + next).normalized(), gap = std::sqrt(samples) * (own - next).normalized();
    contributions.col(count) = (values - values.dot(sum) * sum - values.dot(gap) / samples * gap).cwiseProduct(gap);
}

Eigen::ArrayXf question_priors(const GeneProfile& profile) {
    const Index count = profile.correlations.size();
    Eigen::ArrayXf weights(count + 1);
    const Eigen::ArrayXf closeness = profile.correlations.array().square().square() + 1e-12F;
    weights.head(count) = (closeness / closeness.sum() + even_weight / static_cast<float>(count)) / (1 + even_weight);
    weights[profile.own] = 1;
    weights[count] =
        weight_of_a_move * std::pow(std::clamp(profile.next_slope / slope_after_a_move, 1e-3F, 1.0F), 2.0F);
    return 2 * weights.log();
}

Allowances::Allowances(const ModuleChanges& coherence, const ModuleChanges& couplings)
    : given_one(Matrix::Zero(std::ssize(coherence.each), std::ssize(coherence.each))), given_all(certain_coherence) {
    for (const ModuleChange& pair : couplings.each) {
        given_one(pair.first, pair.second) = given_one(pair.second, pair.first) =
            std::clamp(certain_coupling - pair.plain_score, 0.0, largest_allowance);
    }
    for (const ModuleChange& module : coherence.each)
        given_all = std::clamp(certain_coherence - module.score, 0.0, given_all);
}

Confirmation confirm_on_common_scale(const ModuleProblem& problem, Index gene, const GeneProfile& profile,
                                     const Allowances& allowances) {
    const Index count = profile.correlations.size();
    Confirmation confirmed{Eigen::ArrayXd::Zero(count + 1), Eigen::ArrayXd::Zero(count + 1)};
    const CommonScale& scale = problem.scale;
    for (Index module = 0; module < count; ++module) {
        const auto pattern = profile.pattern(module);
        const double alone = problem.z_of(pattern, [&](Index group) { return scale.slope(group, gene, module); });
        const Index fixed = module == profile.own ? profile.next : profile.own;
        const double given = fixed == module ? alone : problem.z_of(pattern, [&](Index group) {
            return scale.slope_given(group, gene, module, fixed);
        });
        const double given_all =
            problem.z_of(pattern, [&](Index group) { return scale.unexpected_covariance(group, gene, module); });
        const double relation = confirmed.as_relation[module] =
            std::min({alone, given + allowances.given_one(module, fixed), given_all + allowances.given_all});
        confirmed.as_own_change[module] = module == profile.own ? relation : std::min(relation, given);
    }
    if (count == 1) return confirmed;
    const double own_sign = sign_of(profile.correlations[profile.own]),
                 next_sign = sign_of(profile.correlations[profile.next]);
    const Vector gaps = own_sign * profile.in_groups.col(profile.own) - next_sign * profile.in_groups.col(profile.next);
    const std::span pattern(gaps.data(), gaps.size());
    const auto z_of_gap = [&](const auto& estimate) {
        return problem.z_of(pattern, [&](Index group) {
            const Estimate own = estimate(group, profile.own, profile.next),
                           next = estimate(group, profile.next, profile.own);
            return Estimate{own_sign * own.value - next_sign * next.value, own.variance + next.variance};
        });
    };
    const double given =
        z_of_gap([&](Index group, Index module, Index other) { return scale.slope_given(group, gene, module, other); });
    const double given_all =
        z_of_gap([&](Index group, Index module, Index) { return scale.unexpected_covariance(group, gene, module); });
    confirmed.as_own_change[count] = std::min(given, given_all + allowances.given_all);
    return confirmed;
}

Account account_for(const ModuleProblem& problem, Index gene, const GeneProfile& profile, Index question) {
    const Index module = question < profile.correlations.size() ? question : profile.own;
    const Vector sizes = profile.in_groups.col(module).cwiseAbs();
    const std::span pattern(sizes.data(), sizes.size());
    const double by_noise = -problem.z_of(pattern, [&](Index group) { return problem.scale.log_noise(group, gene); });
    const double by_cause =
        problem.z_of(pattern, [&](Index group) { return problem.scale.log_variance(group, module); });
    if (module == profile.own && by_noise > by_cause) return {Cause::noise};
    return {Cause::module, static_cast<int>(module)};
}

}  // namespace rewired
