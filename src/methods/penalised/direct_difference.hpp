#pragma once

#include <memory>

#include "methods/method.hpp"
#include "methods/penalised/penalty_options.hpp"
#include "numeric/difference/difference_solver.hpp"

// What ldgm, dtrace and constrained-l1 share: each estimates the difference of the two precision matrices from the
// two correlation matrices, without estimating either network.
namespace rewired {

struct DirectEstimator {
    std::unique_ptr<DifferenceSolver> (*solver)(const CorrelationPair&, const DifferenceOptions&) = difference_lasso;
    bool symmetric = true;
    /// Whether the solver accepts a low-rank `CorrelationPair`.
    bool takes_factors = true;
    PathPlan plan{.step = 0.97, .describes_last_solution = false};
};

/// Needs resolved options.
std::unique_ptr<PenalisedModel> direct_difference_model(const Problem& problem, const DirectEstimator& estimator);

std::vector<OptionDescription> direct_difference_options(const std::string& usual_correlation = "pearson");

double direct_difference_memory(const ProblemSize& size, const Options& options);

/// The same for an estimator that does not take factors.
double whole_matrices_memory(const ProblemSize& size, const Options& options);

}  // namespace rewired
