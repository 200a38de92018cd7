#include "inference/modules/module_changes.hpp"

#include <algorithm>

#include "methods/modules/contributions.hpp"

namespace rewired {
namespace {

constexpr std::int64_t module_permutations = 10'000;

/// Each change arrives with the z-score on the common scale as its `score`.
ModuleChanges permute_changes(const ModuleProblem& problem, std::vector<ModuleChange> changes, Samples contributions) {
    if (changes.empty()) return {};
    const Samples sums = problem.scheme.block_sums(std::move(contributions));
    std::vector<double> scores = observed_z_scores(problem.scheme, sums);
    for (std::size_t k = 0; k < scores.size(); ++k) {
        changes[k].plain_score = scores[k];
        changes[k].score = scores[k] = std::clamp(changes[k].score, 0.0, scores[k]);
    }
    if (problem.relabellings.permutations() == 0) return {std::move(changes)};
    FamilyTest test =
        test_family(problem.scheme, sums, scores, std::max(module_permutations, problem.relabellings.permutations()));
    for (std::size_t k = 0; k < scores.size(); ++k) {
        changes[k].p_value = test.p_values[k];
        changes[k].q_value = test.q_values[k];
    }
    return {std::move(changes), std::move(test.top_scores)};
}

}  // namespace

ModuleChanges test_coherence(const ModuleProblem& problem) {
    std::vector<ModuleChange> changes;
    Samples contributions(problem.scores.rows(), problem.scores.cols());
    for (int module = 0; module < contributions.cols(); ++module) {
        const Coherence coherence = coherence_of(problem.pooled, problem.modules.each[module]);
        contributions.col(module) = coherence.contributions;
        const auto variance = [&](Index group) { return problem.scale.log_variance(group, module); };
        changes.push_back({module, module, coherence.in_groups, 0, problem.z_of(coherence.in_groups, variance)});
    }
    return permute_changes(problem, std::move(changes), std::move(contributions));
}

ModuleChanges test_couplings(const ModuleProblem& problem) {
    const Index count = problem.scores.cols();
    std::vector<ModuleChange> changes;
    Samples contributions(problem.scores.rows(), count * (count - 1) / 2);
    for (int first = 0; first < count; ++first) {
        for (int second = first + 1; second < count; ++second) {
            const auto a = problem.scores.col(first), b = problem.scores.col(second);
            contributions.col(std::ssize(changes)) = correlation_contributions(a, b, a.cwiseProduct(b).mean());
            ModuleChange& change = changes.emplace_back(first, second);
            for (const auto& shares : problem.pooled.shares.colwise()) {
                const float squares = shares.dot(a.cwiseAbs2()) * shares.dot(b.cwiseAbs2());
                change.in_groups.push_back(squares > 0 ? shares.dot(a.cwiseProduct(b)) / std::sqrt(squares) : 0);
            }
            change.score = problem.z_of(change.in_groups,
                                        [&](Index group) { return problem.scale.coupling(group, first, second); });
        }
    }
    return permute_changes(problem, std::move(changes), std::move(contributions));
}

}  // namespace rewired
