#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "methods/method.hpp"
#include "methods/screen/candidates.hpp"
#include "numeric/distributions.hpp"
#include "numeric/lasso/random_lasso.hpp"

namespace rewired {
namespace {

const MethodOption<std::int64_t> draw_option{"draw", "N", "Candidates drawn for each lasso", 30, 1, 1e9};

/// A regulator's coefficient for its target in one group.
struct Coefficient {
    float value = 0;
    float variance = 0;

    [[nodiscard]] float z() const { return value / std::sqrt(variance); }
};

struct Regulation {
    int source = 0;
    int target = 0;
    Coefficient in_cases;
    Coefficient in_control;

    [[nodiscard]] float score() const {
        return std::abs(in_cases.value - in_control.value) / std::sqrt(in_cases.variance + in_control.variance);
    }
};

/// Random LASSO for any target in one group.
class GroupNetwork {
public:
    GroupNetwork(const Samples& values, const Problem& problem)
        : values_(values),
          lasso_(values.rows(), std::min<Index>(candidates_option(problem.options), values.cols()),
                 options_for(problem)) {}

    std::vector<Coefficient> regress(int target, const std::vector<int>& candidates,
                                     RandomLasso::Workspace& workspace) const {
        Samples columns(values_.rows(), 1 + std::ssize(candidates));
        columns.col(0) = values_.col(target);
        for (Index k = 1; k < columns.cols(); ++k) columns.col(k) = values_.col(candidates[k - 1]);
        const RandomLassoFit fit = lasso_.fit(columns, workspace);
        // A coefficient that is zero in every fit has no spread, but is not therefore known exactly.
        const float least_variance = 1 / static_cast<float>(values_.rows());
        std::vector<Coefficient> coefficients(candidates.size());
        for (Index k = 0; k < fit.coefficients.size(); ++k) {
            coefficients[k] = {fit.coefficients[k], std::max(fit.variances[k], least_variance)};
        }
        return coefficients;
    }

private:
    static RandomLassoOptions options_for(const Problem& problem) {
        const Index smaller_group = std::min(problem.groups.cases().rows(), problem.groups.control().rows());
        return {.bootstraps = static_cast<int>(bootstraps_option(problem.options)),
                .draw = static_cast<int>(std::min<Index>(draw_option(problem.options), smaller_group / 2)),
                .seed = static_cast<std::uint64_t>(problem.options.seed)};
    }

    const Samples& values_;
    RandomLasso lasso_;
};

/// Every candidate that has a coefficient in either group.
std::vector<Regulation> find_regulations(const Problem& problem) {
    const auto candidates =
        screen_candidates(GroupCorrelations(problem.groups), problem.space, candidates_option(problem.options));
    const GroupNetwork cases(problem.groups.cases(), problem);
    const GroupNetwork control(problem.groups.control(), problem);
    std::vector<std::vector<Regulation>> of_target(candidates.size());
    parallel_blocks(std::ssize(candidates), 32, [&](Index begin, Index end) {
        RandomLasso::Workspace workspace;
        for (auto target = static_cast<int>(begin); target < end; ++target) {
            const std::vector<int>& sources = candidates[target];
            if (sources.empty() || !problem.space.allows(sources.front(), target)) continue;
            const std::vector<Coefficient> in_cases = cases.regress(target, sources, workspace);
            const std::vector<Coefficient> in_control = control.regress(target, sources, workspace);
            for (std::size_t k = 0; k < sources.size(); ++k) {
                if (in_cases[k].value == 0 && in_control[k].value == 0) continue;
                of_target[target].push_back({sources[k], target, in_cases[k], in_control[k]});
            }
        }
    });
    std::vector<Regulation> regulations;
    for (const auto& some : of_target) regulations.insert(regulations.end(), some.begin(), some.end());
    return regulations;
}

Sign tested_sign(const Coefficient& coefficient) {
    static const double critical_z = normal_quantile(0.975);
    return sign_beyond(coefficient.z(), critical_z);
}

/// The regulations that are not zero in one group, strongest first.
Table network_table(std::vector<Regulation> regulations, Coefficient Regulation::* group) {
    std::erase_if(regulations, [&](const Regulation& each) { return tested_sign(each.*group) == Sign::zero; });
    std::ranges::stable_sort(regulations, {}, [&](const Regulation& each) { return -std::abs((each.*group).z()); });
    Integers sources, targets;
    Numbers coefficients, z_scores;
    for (const Regulation& regulation : regulations) {
        sources.push_back(regulation.source);
        targets.push_back(regulation.target);
        coefficients.push_back((regulation.*group).value);
        z_scores.push_back((regulation.*group).z());
    }
    return {{{"source", sources}, {"target", targets}, {"coefficient", coefficients}, {"z", z_scores}}};
}

Fit fit_diffgrn(const Problem& problem) {
    const std::vector<Regulation> regulations = find_regulations(problem);
    Fit fit;
    for (const Regulation& each : regulations) {
        fit.edges.push_back({each.source, each.target, each.in_cases.value, each.in_control.value,
                             each.in_cases.value - each.in_control.value, each.score(), tested_sign(each.in_cases),
                             tested_sign(each.in_control)});
    }
    fit.tables["network_case"] = network_table(regulations, &Regulation::in_cases);
    fit.tables["network_control"] = network_table(regulations, &Regulation::in_control);
    return fit;
}

std::vector<ScoredPair> diffgrn_scores(const Problem& problem) {
    std::vector<ScoredPair> scores;
    for (const Regulation& each : find_regulations(problem)) scores.push_back({each.source, each.target, each.score()});
    return scores;
}

double diffgrn_memory(const ProblemSize& size, const Options& options) {
    constexpr double bytes_per_candidate = 200;
    const double candidates = std::min<double>(size.genes, candidates_option(options));
    const double samples = size.case_samples + size.control_samples;
    const double resampled = (2 * candidates * candidates + 3 * samples) * thread_count() + samples;
    return 2 * CorrelationBlocks::memory(size.genes) + bytes_per_candidate * size.genes * candidates +
           sizeof(float) * resampled * static_cast<double>(bootstraps_option(options) + LassoBatch::resamples);
}

}  // namespace

Method diffgrn_method() {
    return {.name = "diffgrn",
            .description =
                "Each gene was regressed on its candidate regulators by Random LASSO in each group, and "
                "each regulation was scored by the z-test of its two coefficients (DiffGRN).",
            .citation = "Kim et al. (2018) DiffGRN: differential gene regulatory network analysis",
            .measure = "regression coefficient",
            .options = {candidates_option.listed(), draw_option.listed(),
                        bootstraps_option.usually(RandomLassoOptions().bootstraps)},
            .memory = diffgrn_memory,
            .estimator = Scored{.fit = fit_diffgrn, .scores = diffgrn_scores, .false_edge_factor = 1.5},
            .features = {Feature::ordered_pairs, Feature::cis_edges, Feature::detectable_change, Feature::forecast}};
}

}  // namespace rewired
