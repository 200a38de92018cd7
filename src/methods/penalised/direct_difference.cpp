#include "methods/penalised/direct_difference.hpp"

#include <algorithm>
#include <array>

#include "base/parallel.hpp"
#include "methods/penalised/edge_origin.hpp"
#include "methods/penalised/listed_pairs.hpp"
#include "numeric/correlation/correlation.hpp"
#include "numeric/difference/ldgm_path.hpp"
#include "numeric/difference/working_set.hpp"

namespace rewired {
namespace {

/// The answer is the same either way; this is where the factors are the smaller and faster form.
bool keeps_factors_only(double genes, double samples, const Options& options) {
    return correlation_option(options) != "kendall" && genes > std::max(2000.0, 2 * samples);
}

/// With the lists of steep entries.
double working_set_memory(double genes) {
    const double working = std::min<double>(genes, most_working_genes);
    const auto held = static_cast<double>(most_held_unknowns(static_cast<Index>(genes)));
    return 24 * working * working + 4 * held * held + 4000 * genes;
}

std::unique_ptr<CorrelationPair> group_correlations(const Samples& x, const Samples& y, bool takes_factors,
                                                    const Options& options) {
    const CorrelationKind kind = correlation_kind(correlation_option(options));
    const double shrinkage = shrinkage_option(options);
    if (takes_factors &&
        keeps_factors_only(static_cast<double>(x.cols()), static_cast<double>(x.rows() + y.rows()), options)) {
        return low_rank_correlation_pair(correlation_factor(x.cast<double>(), kind),
                                         correlation_factor(y.cast<double>(), kind), shrinkage);
    }
    std::array<Matrix, 2> matrices;
    parallel_for(2, [&](Index k) {
        matrices[k] =
            correlation_matrix(k == 0 ? x : y, {.kind = kind, .shrinkage = shrinkage, .repair = shrinkage > 0});
    });
    return dense_correlation_pair(std::move(matrices[0]), std::move(matrices[1]));
}

class DirectDifferenceModel final : public PenalisedModel {
public:
    DirectDifferenceModel(const Problem& problem, const DirectEstimator& estimator)
        : plan_(estimator.plan),
          cases_(problem.groups.cases_come_first() ? Side::x : Side::y),
          samples_(static_cast<double>(std::min(problem.groups.cases().rows(), problem.groups.control().rows()))) {
        const Groups& groups = problem.groups;
        const Samples &x = cases_ == Side::x ? groups.cases() : groups.control(),
                      &y = cases_ == Side::x ? groups.control() : groups.cases();
        correlations_ = group_correlations(x, y, estimator.takes_factors, problem.options);
        solver_ = estimator.solver(*correlations_, {.symmetric = estimator.symmetric,
                                                    .tolerance = tolerance_option(problem.options),
                                                    .iterations = iterations_option.find(problem.options),
                                                    .weights = listed_pairs(problem.space)});
    }

    [[nodiscard]] PathPlan plan() const override { return plan_; }
    [[nodiscard]] double largest_penalty() const override { return solver_->largest_penalty(); }

    PenaltySolution solve(double penalty) override {
        DifferenceSolution found = solver_->solve(penalty);
        PenaltySolution solution{{}, found.ending, found.residual, found.iterations};
        // D is y's precision less x's, and a precision entry has the opposite sign to the relation.
        const double sign = cases_ == Side::x ? 1 : -1;
        for (const auto& [row, column, value] : larger_of_mirrors(std::move(found.entries))) {
            solution.changes.push_back({column, row, sign * value});
        }
        return solution;
    }

    void describe(Fit& fit) override { trace_origins(fit, *correlations_, cases_, samples_); }

private:
    PathPlan plan_;
    Side cases_;
    double samples_;
    std::unique_ptr<CorrelationPair> correlations_;
    std::unique_ptr<DifferenceSolver> solver_;
};

}  // namespace

std::unique_ptr<PenalisedModel> direct_difference_model(const Problem& problem, const DirectEstimator& estimator) {
    return std::make_unique<DirectDifferenceModel>(problem, estimator);
}

std::vector<OptionDescription> direct_difference_options(const std::string& usual_correlation) {
    return {correlation_option.usually(usual_correlation), shrinkage_option.usually(LdgmOptions().shrinkage),
            tolerance_option.usually(DifferenceOptions().tolerance), iterations_option.listed()};
}

double direct_difference_memory(const ProblemSize& size, const Options& options) {
    const double samples = size.case_samples + size.control_samples;
    if (!keeps_factors_only(size.genes, samples, options)) return whole_matrices_memory(size, options);
    return 32 * size.genes * samples + working_set_memory(size.genes);
}

double whole_matrices_memory(const ProblemSize& size, const Options& options) {
    const double genes = size.genes, samples = size.case_samples + size.control_samples;
    // Repairing both matrices at once takes an eigendecomposition of each.
    const double preparing =
        (correlation_option(options) == "kendall" ? 40 : 20) * genes * genes + 16 * genes * samples;
    const double factors = 8 * genes * std::min<double>(genes, most_working_genes);
    return std::max(preparing, 20 * genes * genes + factors + working_set_memory(genes));
}

}  // namespace rewired
