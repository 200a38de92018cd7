#include "methods/penalised/precision_model.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "methods/penalised/listed_pairs.hpp"
#include "numeric/correlation/correlation.hpp"
#include "numeric/glasso/graphical_lasso.hpp"

namespace rewired {
namespace {

class JointModel final : public PrecisionModel {
public:
    JointModel(const Problem& problem, Joining kind, double default_multiple)
        : PrecisionModel(problem), kind_(kind), joining_(options_, default_multiple), solver_(correlations_.front()) {}

    PenaltySolution solve(double penalty) override {
        return solution(solver_.solve(
            {.kind = kind_, .sparsity = penalty, .joining = joining_(penalty), .prior = prior()}, limits_));
    }

    void describe(Fit& fit) override {
        PrecisionModel::describe(fit);
        joining_.explain(fit);
    }

private:
    [[nodiscard]] std::vector<Precisions> precisions() const override {
        return {{solver_.precisions()[0], solver_.precisions()[1]}};
    }

    Joining kind_;
    JoiningRule joining_;
    JointGraphicalLasso solver_;
};

}  // namespace

PrecisionModel::PrecisionModel(const Problem& problem)
    : options_(problem.options), limits_{tolerance_option(options_), iterations_option(options_)} {
    const CorrelationOptions how{correlation_kind(correlation_option(options_)), shrinkage_option(options_)};
    const auto add = [&](const Groups& groups) {
        correlations_.push_back({correlation_matrix(groups.cases(), how), correlation_matrix(groups.control(), how)});
    };
    add(problem.groups);
    for (const Groups& platform : problem.groups.platforms) add(platform);
    const PairWeights weights = listed_pairs(problem.space);
    const auto& listed = weights.pairs();
    if (!listed) return;
    prior_.setIdentity(problem.groups.genes(), problem.groups.genes());
    for (const auto& [row, column, weight] : *listed) prior_(row, column) = prior_(column, row) = weight;
}

double PrecisionModel::largest_penalty() const {
    double largest = 0;
    for (const MatrixPair& platform : correlations_) largest = std::max(largest, strongest_correlation(platform));
    return largest;
}

PenaltySolution PrecisionModel::solution(JointOutcome outcome) const {
    const Ending ending = outcome.residual <= limits_.tolerance ? Ending::converged : Ending::iteration_limit;
    PenaltySolution result{{}, ending, outcome.residual, outcome.iterations};
    if (ending != Ending::converged) return result;
    const std::vector<Precisions> platforms = precisions();
    const Index genes = platforms.front().cases.rows();
    for (int first = 0; first < genes; ++first) {
        for (int second = first + 1; second < genes; ++second) {
            double sum = 0;
            for (const auto& [cases, control] : platforms) {
                if (cases(second, first) == control(second, first)) continue;
                sum += partial_correlation_in(cases, first, second) - partial_correlation_in(control, first, second);
            }
            if (sum != 0) result.changes.push_back({first, second, sum / platforms.size()});
        }
    }
    return result;
}

void PrecisionModel::describe(Fit& fit) {
    // Pairs that differ only at other penalties follow all the rest, in the order in which they entered the path.
    constexpr double tail_scale = 1e-9;
    const std::vector<Precisions> platforms = precisions();
    for (Edge& edge : fit.edges) {
        for (const auto& [cases, control] : platforms) {
            edge.case_value += partial_correlation_in(cases, edge.source, edge.target) / platforms.size();
            edge.control_value += partial_correlation_in(control, edge.source, edge.target) / platforms.size();
        }
        // Equal precision entries can still give unequal partial correlations, through the diagonal.
        if (!edge.at_penalty) edge.case_value = edge.control_value = (edge.case_value + edge.control_value) / 2;
        edge.difference = edge.case_value - edge.control_value;
        edge.score = edge.at_penalty ? std::abs(edge.difference) : tail_scale * edge.score;
        edge.case_sign = sign_beyond(edge.case_value);
        edge.control_sign = sign_beyond(edge.control_value);
    }
}

void JoiningRule::explain(Fit& fit) const {
    if (fixed_ || multiple_ == 0 || !fit.penalty) return;
    fit.notes.push_back(fmt::format("The joining penalty was {:.4g}, or {:.3g} times the penalty; --lambda2 sets it.",
                                    multiple_ * *fit.penalty, multiple_));
}

std::unique_ptr<PenalisedModel> joint_model(const Problem& problem, Joining kind, double default_multiple) {
    return std::make_unique<JointModel>(problem, kind, default_multiple);
}

std::vector<OptionDescription> precision_options(const JointLimits& usual) {
    return {correlation_option.usually("pearson"), shrinkage_option.usually(0),
            tolerance_option.usually(usual.tolerance), iterations_option.usually(usual.iterations)};
}

std::vector<OptionDescription> joint_options(const JointLimits& usual) {
    std::vector<OptionDescription> options = precision_options(usual);
    options.push_back(lambda2_option.listed());
    return options;
}

void limit_joint_genes(Options& options, const ProblemSize& size) {
    constexpr std::int64_t most = 2000;
    if (size.genes <= most || options.lambda || options.edges) return;
    refuse(
        "A joint graphical lasso chooses its penalty for at most {}, since its time grows with their cube, but there "
        "are {}. Choose fewer with --top-variable, --genes or --pathway, fix the penalty with --edges or --lambda, or "
        "use --method dtrace.",
        count_of(most, "gene"), count_of(static_cast<std::int64_t>(size.genes), "gene"));
}

double joint_memory(const ProblemSize& size, const Options&) {
    return 2 * sizeof(double) * size.genes * size.genes + JointGraphicalLasso::memory(size.genes);
}

}  // namespace rewired
