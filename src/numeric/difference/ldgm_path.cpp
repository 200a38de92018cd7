#include "numeric/difference/ldgm_path.hpp"

#include <cmath>

#include "base/fail.hpp"

namespace rewired {
namespace {

void require_path_input(const Matrix& control, const Matrix& cases, std::span<const double> penalties,
                        const LdgmOptions& options) {
    if (control.cols() != cases.cols() || control.cols() == 0) {
        refuse("Both groups need the same genes, but the controls have {} and the cases {}.", control.cols(),
               cases.cols());
    }
    require_symmetric(control, "The correlation matrix of the controls");
    require_symmetric(cases, "The correlation matrix of the cases");
    for (const Matrix* matrix : {&control, &cases}) {
        if ((matrix->diagonal().array() - 1).abs().maxCoeff() > 1e-6 || matrix->cwiseAbs().maxCoeff() > 1 + 1e-6) {
            refuse("A correlation matrix has 1 on its diagonal and no larger entry. Scale a covariance matrix first.");
        }
    }
    for (const double penalty : penalties) {
        if (!(penalty > 0) || !std::isfinite(penalty)) refuse("A penalty must be a positive number, not {}.", penalty);
    }
    if (!(options.shrinkage >= 0) || options.shrinkage >= 1)
        refuse("The shrinkage must be from 0 to below 1, not {}.", options.shrinkage);
    if (!(options.solver.tolerance > 0)) refuse("The tolerance must be positive, not {}.", options.solver.tolerance);
}

}  // namespace

std::vector<DifferenceSolution> ldgm_path(Matrix control, Matrix cases, std::span<const double> penalties,
                                          const LdgmOptions& options) {
    require_path_input(control, cases, penalties, options);
    if (options.shrinkage > 0) {
        for (Matrix* matrix : {&control, &cases}) {
            repair_correlation(*matrix);
            shrink_correlation(*matrix, options.shrinkage);
        }
    }
    const auto pair = dense_correlation_pair(std::move(control), std::move(cases));
    const auto solver = difference_lasso(*pair, options.solver);
    std::vector<DifferenceSolution> path;
    for (const double penalty : penalties) {
        path.push_back(solver->solve(penalty));
        if (path.back().ending != Ending::converged) break;
    }
    return path;
}

}  // namespace rewired
