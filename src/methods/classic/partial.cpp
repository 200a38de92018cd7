#include "methods/classic/partial.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "methods/method.hpp"
#include "methods/screen/strongest_pairs.hpp"
#include "numeric/correlation/correlation.hpp"
#include "numeric/distributions.hpp"
#include "numeric/lasso/nodewise_lasso.hpp"

namespace rewired {
namespace {

constexpr int highest_level = 40;

/// The variance of an estimate, in which one that may be noise counts as zero.
class PartialVariance {
public:
    PartialVariance(double genes, double samples) : noise_(4 * std::log(genes) / samples), share_(1 / samples) {}

    double operator()(double estimate) const {
        // Estimates near 1, as of two copies of a gene, would have no variance at all.
        constexpr double least = 1e-2;
        const double square = estimate * estimate, rest = 1 - (square >= noise_ ? square : 0);
        return share_ * std::max(rest * rest, least);
    }

private:
    double noise_;
    double share_;
};

void fill_z(PartialComparison& comparison, PartialVariance in_cases, PartialVariance in_control) {
    const Index genes = comparison.cases.rows();
    comparison.z.resize(genes, genes);
    for (Index column = 0; column < genes; ++column) {
        for (Index row = column + 1; row < genes; ++row) {
            const double a = comparison.cases(row, column), b = comparison.control(row, column);
            comparison.z(row, column) = (a - b) / std::sqrt(in_cases(a) + in_control(b));
        }
    }
}

/// Compares the number of z in ten tails with what a normal distribution would put there.
class TailCheck {
public:
    struct Verdict {
        double mismatch = 0;
        double excess = 0;
    };

    explicit TailCheck(double genes) {
        for (int tail = 0; tail < tails; ++tail) {
            const double mass = (tails - tail) * normal_upper_tail(std::sqrt(std::log(genes))) / tails;
            starts_[tail] = -normal_quantile(mass);
            expected_[tail] = mass * genes * (genes - 1);
        }
    }

    [[nodiscard]] Verdict operator()(const Matrix& z) const {
        std::array<double, tails> counts{};
        for (Index column = 0; column < z.cols(); ++column) {
            for (const double value : z.col(column).tail(z.rows() - column - 1)) {
                for (int tail = 0; tail < tails && std::abs(value) > starts_[tail]; ++tail) ++counts[tail];
            }
        }
        Verdict verdict;
        for (int tail = 0; tail < tails; ++tail) {
            const double excess = counts[tail] / expected_[tail] - 1;
            verdict = {verdict.mismatch + excess * excess, verdict.excess + excess};
        }
        return verdict;
    }

    /// Once the lassos overfit, the tails only grow, and the small penalties that are left cost the most.
    [[nodiscard]] bool is_overfit(const Verdict& verdict, double best_mismatch) const {
        const double chance = 0.5 + 100 / expected_[0];
        return verdict.excess > 0 && verdict.mismatch > 1.5 * best_mismatch + chance;
    }

private:
    static constexpr int tails = 10;
    std::array<double, tails> starts_{};
    std::array<double, tails> expected_{};
};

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
    constexpr int patience = 5;
    const auto genes = static_cast<double>(case_correlation.rows());
    const auto sweeps = static_cast<int>(iterations_option(options));
    NodewiseLasso cases(case_correlation, tolerance_option(options), sweeps),
        control(control_correlation, tolerance_option(options), sweeps);
    const TailCheck check(genes);
    PartialComparison best, current;
    double best_mismatch = 0;
    for (int level = highest_level; level > 0; --level) {
        const auto penalty = [&](double samples) { return level / 20.0 * std::sqrt(std::log(genes) / (samples - 1)); };
        current.level = level;
        current.converged = cases.solve(penalty(case_samples));
        current.converged &= control.solve(penalty(control_samples));
        cases.partial_correlations(current.cases);
        control.partial_correlations(current.control);
        fill_z(current, {genes, case_samples}, {genes, control_samples});
        const TailCheck::Verdict verdict = check(current.z);
        if (level == highest_level || verdict.mismatch <= best_mismatch) {
            best_mismatch = verdict.mismatch;
            std::swap(best, current);
        } else if (best.level - level >= patience && check.is_overfit(verdict, best_mismatch)) {
            break;
        }
    }
    return best;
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
                    // Correlations and gradients of both groups, a transpose, and two comparisons.
                    return 11 * sizeof(double) * size.genes * size.genes + StrongestPairs::memory(size.genes);
                },
            .estimator = Scored{fit_partial, partial_scores}};
}

}  // namespace rewired
