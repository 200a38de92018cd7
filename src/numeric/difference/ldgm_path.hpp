#pragma once

#include <span>
#include <vector>

#include "numeric/correlation/correlation.hpp"
#include "numeric/difference/difference_solver.hpp"

namespace rewired {

struct LdgmOptions {
    /// The weight of the identity. Above 0 the matrices are repaired first, and the problem has a minimum at every
    /// penalty; 0 solves the published problem, which may have none.
    double shrinkage = 0.05;
    DifferenceOptions solver{};
};

/// Estimates the precision of the cases minus that of the controls at each penalty, from the two correlation matrices.
/// Falling penalties are fastest. The path ends with the first solution that does not converge. Throws `InputError`
/// for bad input.
std::vector<DifferenceSolution> ldgm_path(Matrix control, Matrix cases, std::span<const double> penalties,
                                          const LdgmOptions& options = {});

}  // namespace rewired
