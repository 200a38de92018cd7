#include "methods/classic/partial.hpp"

#include <fmt/format.h>

#include <cmath>
#include <limits>

#include "methods/classic/level_search.hpp"
#include "methods/method.hpp"
#include "methods/screen/strongest_pairs.hpp"
#include "numeric/correlation/correlation.hpp"
#include "numeric/distributions.hpp"
#include "numeric/lasso/nodewise_lasso.hpp"

namespace rewired {
namespace {

/// The variance of an estimate, in which one that may be noise counts as zero.
template <typename Real>
class PartialVariance {
public:
    PartialVariance(double genes, double samples) : noise_(4 * std::log(genes) / samples), share_(1 / samples) {}

    Real operator()(Real estimate) const {
        // Estimates near 1, as of two copies of a gene, would have no variance at all.
        constexpr Real least = 1e-2;
        const Real square = estimate * estimate, rest = 1 - square * static_cast<Real>(square >= noise_);
        return share_ * std::max(rest * rest, least);
    }

private:
    Real noise_;
    Real share_;
};

/// One group's lassos, with their estimates at the latest level and at the best.
template <typename Real>
struct GroupLassos {
    NodewiseLasso<Real> lassos;
    double samples = 0;
    Eigen::MatrixX<Real> latest{}, best{};

    bool solve(int level, double genes) {
        const bool converged = lassos.solve(level / 20.0 * std::sqrt(std::log(genes) / (samples - 1)));
        lassos.partial_correlations(latest);
        return converged;
    }
};

template <typename Real>
void fill_z(const Eigen::MatrixX<Real>& cases, double case_samples, const Eigen::MatrixX<Real>& control,
            double control_samples, Eigen::MatrixX<Real>& z) {
    const Index genes = cases.rows();
    const PartialVariance<Real> in_cases(genes, case_samples), in_control(genes, control_samples);
    z.resize(genes, genes);
    for (Index column = 0; column < genes; ++column) {
        const Real *a = &cases(0, column), *b = &control(0, column);
        Real* to = &z(0, column);
        for (Index row = column + 1; row < genes; ++row)
            to[row] = (a[row] - b[row]) / std::sqrt(in_cases(a[row]) + in_control(b[row]));
    }
}

template <typename Real>
PartialComparison compare_in_precision(const Matrix& case_correlation, double case_samples,
                                       const Matrix& control_correlation, double control_samples,
                                       const Options& options) {
    const auto genes = static_cast<double>(case_correlation.rows());
    const auto sweeps = static_cast<int>(iterations_option(options));
    GroupLassos<Real> cases{{case_correlation, tolerance_option(options), sweeps}, case_samples},
        control{{control_correlation, tolerance_option(options), sweeps}, control_samples};
    const TailCheck check(genes);
    Eigen::MatrixX<Real> z;
    PartialComparison best;
    double best_mismatch = std::numeric_limits<double>::infinity();
    search_levels(check.noise(), [&](int level) {
        bool converged = cases.solve(level, genes);
        converged &= control.solve(level, genes);
        fill_z(cases.latest, case_samples, control.latest, control_samples, z);
        TailExcess excess = check(z);
        // Of equally good levels, the lowest.
        if (std::pair(excess.squaredNorm(), level) < std::pair(best_mismatch, best.level)) {
            best_mismatch = excess.squaredNorm();
            best.level = level;
            best.converged = converged;
            cases.best.swap(cases.latest);
            control.best.swap(control.latest);
        }
        return excess;
    });
    best.cases = cases.best.template cast<double>();
    best.control = control.best.template cast<double>();
    fill_z(best.cases, case_samples, best.control, control_samples, best.z);
    return best;
}

PartialComparison compare_groups(const Problem& problem) {
    const Samples &cases = problem.groups.cases(), &control = problem.groups.control();
    return compare_partial_correlations(correlation_matrix(cases, CorrelationKind::pearson), cases.rows(),
                                        correlation_matrix(control, CorrelationKind::pearson), control.rows(),
                                        problem.options);
}

std::vector<ScoredPair> partial_scores(const Problem& problem) {
    return strongest_entries(compare_groups(problem).z, problem.space);
}

Fit fit_partial(const Problem& problem) {
    const PartialComparison comparison = compare_groups(problem);
    const double critical = normal_quantile(0.975);
    Fit fit{.converged = comparison.converged};
    for (const ScoredPair& pair : strongest_entries(comparison.z, problem.space)) {
        // The correction for bias can carry an estimate past 1.
        const auto value = [&](const Matrix& group) { return std::clamp(group(pair.target, pair.source), -1.0, 1.0); };
        fit.edges.push_back(edge_between(pair, value(comparison.cases), value(comparison.control),
                                         critical / std::sqrt(problem.groups.effective_cases()),
                                         critical / std::sqrt(problem.groups.effective_controls())));
    }
    fit.notes.push_back(
        fmt::format("The lasso penalty of partial was {} times sqrt(log(genes) / samples).", comparison.level / 20.0));
    if (!fit.converged) fit.notes.emplace_back("Some of its lassos did not converge. Raise --iterations.");
    return fit;
}

}  // namespace

PartialComparison compare_partial_correlations(const Matrix& case_correlation, double case_samples,
                                               const Matrix& control_correlation, double control_samples,
                                               const Options& options) {
    // Single precision halves the traffic with memory, and its rounding is far below the usual tolerance.
    const auto compare = tolerance_option(options) >= 1e-5 ? compare_in_precision<float> : compare_in_precision<double>;
    return compare(case_correlation, case_samples, control_correlation, control_samples, options);
}

Method partial_method() {
    return {.name = "partial",
            .description =
                "Partial correlations were estimated in each group from the residuals of lasso regressions, corrected "
                "for bias, and compared by a z-score.",
            .citation =
                "Xia Y, Cai T, Cai TT (2015). Testing differential networks with applications to the detection of "
                "gene-gene interactions. Biometrika 102:247-266.",
            .measure = "partial correlation",
            .options = {tolerance_option.usually(1e-4), iterations_option.usually(10'000)},
            .memory =
                [](const ProblemSize& size, const Options&) {
                    // Both groups' correlations, lassos and estimates, and the comparison.
                    return 11 * sizeof(double) * size.genes * size.genes + StrongestPairs::memory(size.genes);
                },
            .estimator = Scored{fit_partial, partial_scores}};
}

}  // namespace rewired
