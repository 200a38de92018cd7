#include "methods/classic/dingo.hpp"

#include <fmt/format.h>

#include <Eigen/SparseCore>
#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/parallel.hpp"
#include "base/progress.hpp"
#include "base/random.hpp"
#include "base/text.hpp"
#include "methods/method.hpp"
#include "methods/screen/strongest_pairs.hpp"
#include "numeric/correlation/correlation.hpp"
#include "numeric/distributions.hpp"
#include "numeric/fisher_z.hpp"
#include "numeric/glasso/graphical_lasso.hpp"
#include "numeric/glasso/group_factor.hpp"
#include "numeric/linalg/lapack.hpp"

namespace rewired {
namespace {

using Sparse = Eigen::SparseMatrix<double>;

Matrix with_unit_variances(Matrix values) {
    const double scale = std::sqrt(values.rows() - 1.0);
    return scale * correlation_factor(std::move(values), CorrelationKind::pearson);
}

/// The network that both groups share, as the matrix whose column j turns genes into the residual of gene j.
Matrix shared_regressions(const Matrix& values, double tolerance, DingoFit& fit) {
    constexpr int penalties = 100;
    const bool few_samples = values.rows() <= values.cols();
    const double largest = few_samples ? 3 : 1, least = few_samples ? 0.1 : 0.001;
    const double edge_cost = std::log(values.rows()) / values.rows();
    const Matrix correlation = correlation_matrix(values, CorrelationKind::pearson);

    GraphicalLassoFit current;
    Matrix best;
    double best_criterion = std::numeric_limits<double>::infinity();
    const double least_loss = values.cols() + log_determinant(correlation).value_or(-best_criterion);
    const auto penalty_at = [&](int position) {
        return largest * std::pow(least / largest, position / (penalties - 1.0));
    };
    // Of the penalties that give no edge, the least fits best.
    const double closest = (correlation - Matrix::Identity(values.cols(), values.cols())).cwiseAbs().maxCoeff();
    int first = 0;
    while (first + 1 < penalties && penalty_at(first + 1) > closest) ++first;
    for (int position = first; position < penalties; ++position) {
        const double penalty = penalty_at(position);
        current = graphical_lasso(correlation, penalty, {true, tolerance}, position == first ? nullptr : &current);
        const std::optional<double> log_det = log_determinant(current.precision);
        fit.shared_converged = log_det && current.ending == Ending::converged;
        if (!fit.shared_converged && position > first) break;
        const double edges = ((current.precision.array() != 0).count() - values.cols()) / 2.0;
        const double criterion = correlation.cwiseProduct(current.precision).sum() - *log_det + edges * edge_cost;
        // No fit beats the unpenalised loss, so with this many edges the slow, dense fits cannot win.
        if (least_loss + edges * edge_cost > best_criterion) break;
        if (criterion >= best_criterion) continue;
        best_criterion = criterion;
        best = current.precision;
        fit.shared_penalty = penalty;
    }
    return best * best.diagonal().cwiseInverse().asDiagonal();
}

/// Both groups' precision matrices, A inv(noise + l l') A', a few columns at a time.
class FactorPrecisions {
public:
    FactorPrecisions() = default;
    FactorPrecisions(const Sparse& regressions, const GroupFactor& factor)
        : inverse_noise_(factor.noise.cwiseInverse()) {
        const Vector diagonal = regressions.cwiseAbs2() * inverse_noise_;
        for (int group = 0; group < 2; ++group) {
            const Vector weights = factor.loadings[group].cwiseProduct(inverse_noise_);
            removed_[group] = regressions * weights / std::sqrt(1 + factor.loadings[group].dot(weights));
            scales_[group] = (diagonal - removed_[group].cwiseAbs2()).array().rsqrt();
        }
    }

    /// The partial correlations of `count` genes from `first` on, with every gene from `first` on. `below` has
    /// the rows of A from there on.
    [[nodiscard]] std::array<Matrix, 2> partial_correlations(const Sparse& below, Index first, Index count) const {
        const Index rows = below.rows();
        const Sparse weighted = inverse_noise_.asDiagonal() * Sparse(below.topRows(count).transpose());
        const Matrix shared = below * weighted;
        std::array<Matrix, 2> partial{shared, shared};
        for (int group = 0; group < 2; ++group) {
            for (Index column = 0; column < count; ++column) {
                auto entries = partial[group].col(column);
                entries = removed_[group][first + column] * removed_[group].tail(rows) - entries;
                entries = scales_[group][first + column] * entries.cwiseProduct(scales_[group].tail(rows));
                entries[column] = 0;
            }
        }
        return partial;
    }

private:
    Vector inverse_noise_;
    std::array<Vector, 2> removed_;
    std::array<Vector, 2> scales_;
};

Eigen::ArrayXXd fisher_differences(const std::array<Matrix, 2>& partial) {
    return partial[0].binaryExpr(partial[1], [](double in_cases, double in_control) {
        return fisher_transform(in_cases) - fisher_transform(in_control);
    });
}

void score_against_resamples(const Sparse& regressions, const FactorPrecisions& real,
                             const std::vector<FactorPrecisions>& resampled, DingoFit& fit) {
    const Index genes = regressions.rows();
    fit.cases = fit.control = fit.z = Matrix(genes, genes);
    parallel_blocks(genes, 64, [&](Index first, Index end) {
        const Index rows = genes - first, count = end - first;
        const Sparse below = regressions.bottomRows(rows);
        const std::array<Matrix, 2> partial = real.partial_correlations(below, first, count);
        Eigen::ArrayXXd sum = Eigen::ArrayXXd::Zero(rows, count), squares = sum;
        for (const FactorPrecisions& resample : resampled) {
            check_cancelled();
            const Eigen::ArrayXXd differences = fisher_differences(resample.partial_correlations(below, first, count));
            sum += differences;
            squares += differences.square();
        }
        const auto draws = static_cast<double>(resampled.size());
        const Eigen::ArrayXXd variance = (squares - sum.square() / draws) / (draws - 1);
        fit.cases.block(first, first, rows, count) = partial[0];
        fit.control.block(first, first, rows, count) = partial[1];
        fit.z.block(first, first, rows, count) =
            (variance > 0).select(fisher_differences(partial) / variance.sqrt(), 0);
    });
    for (Matrix* matrix : {&fit.cases, &fit.control, &fit.z}) mirror_lower_triangle(*matrix);
}

/// Two copies of a gene would take up each group's only factor. Zeroes all but the first, and says how many.
std::int64_t silence_copies(Matrix& values) {
    const Matrix correlation = correlation_matrix(values, CorrelationKind::pearson);
    std::int64_t copies = 0;
    for (Index gene = 1; gene < values.cols(); ++gene) {
        if (correlation.col(gene).head(gene).cwiseAbs().maxCoeff() < largest_correlation) continue;
        values.col(gene).setZero();
        ++copies;
    }
    return copies;
}

Fit fit_dingo(const Problem& problem) {
    const Options& options = problem.options;
    const Samples &cases = problem.groups.cases(), &control = problem.groups.control();
    Matrix values(cases.rows() + control.rows(), cases.cols());
    // The resamples are drawn by row.
    const bool cases_first = problem.groups.cases_come_first();
    const Samples &first = cases_first ? cases : control, &second = cases_first ? control : cases;
    values << first.cast<double>(), second.cast<double>();
    const std::int64_t copies = silence_copies(values);
    std::vector<std::vector<int>> resamples(bootstraps_option(options), std::vector<int>(values.rows()));
    for (std::size_t resample = 0; resample < resamples.size(); ++resample) {
        Random random(options.seed, "dingo", resample);
        for (int& row : resamples[resample]) row = static_cast<int>(random.below(values.rows()));
    }
    DingoFit result = dingo(values, first.rows(), resamples, {tolerance_option(options), iterations_option(options)});
    if (!cases_first) result.cases.swap(result.control);

    Fit fit{.converged = result.shared_converged && result.em_converged};
    const double case_threshold = critical_correlation(0.05, problem.groups.effective_cases());
    const double control_threshold = critical_correlation(0.05, problem.groups.effective_controls());
    for (const ScoredPair& pair : strongest_entries(result.z, problem.space)) {
        fit.edges.push_back(edge_between(pair, result.cases(pair.target, pair.source),
                                         result.control(pair.target, pair.source), case_threshold, control_threshold));
    }
    fit.notes.push_back(fmt::format("DINGO's shared network has penalty {:.4g}, chosen by BIC{}.",
                                    result.shared_penalty,
                                    result.shared_converged ? "" : " among those at which its solver converged"));
    if (copies > 0) {
        fit.notes.push_back(
            fmt::format("DINGO gave no edges to {} identical to an earlier one.", count_of(copies, "gene")));
    }
    if (!result.em_converged) {
        fit.notes.push_back(
            fmt::format("DINGO's EM was still moving after {} steps, where it stops. --iterations allows more.",
                        iterations_option(options)));
    }
    return fit;
}

}  // namespace

DingoFit dingo(const Matrix& values, Index case_samples, const std::vector<std::vector<int>>& resamples,
               const DingoOptions& options) {
    DingoFit fit;
    const Sparse regressions = shared_regressions(values, options.tolerance, fit).sparseView();
    const Matrix residuals = with_unit_variances(with_unit_variances(values) * regressions);
    const GroupFactor real = fit_group_factor(residuals, case_samples, options.steps);
    fit.em_converged = real.converged;

    std::vector<FactorPrecisions> resampled(resamples.size());
    parallel_for(std::ssize(resamples), [&](Index resample) {
        std::vector<int> rows = resamples[resample];
        std::ranges::sort(rows);
        const Index cases = std::ranges::lower_bound(rows, case_samples) - rows.begin();
        const Matrix drawn = with_unit_variances(residuals(rows, Eigen::seqN(0, residuals.cols())));
        resampled[resample] = {regressions, fit_group_factor(drawn, cases, options.steps)};
    });
    score_against_resamples(regressions, {regressions, real}, resampled, fit);
    return fit;
}

Method dingo_method() {
    return {.name = "dingo",
            .description =
                "The network was split into a shared part, by the graphical lasso, and a part for each group, by "
                "covariance regression, and pairs were ranked by the bootstrap z-score of the change in their "
                "partial correlation (DINGO).",
            .citation =
                "Ha MJ, Baladandayuthapani V, Do KA (2015). DINGO: differential network analysis in genomics. "
                "Bioinformatics 31:3413-3420.",
            .measure = "partial correlation",
            .options = {bootstraps_option.usually(100), tolerance_option.usually(DingoOptions().tolerance),
                        iterations_option.usually(DingoOptions().steps)},
            .memory =
                [](const ProblemSize& size, const Options& options) {
                    const double samples = size.case_samples + size.control_samples;
                    const double resamples = static_cast<double>(bootstraps_option(options));
                    return sizeof(double) *
                               (size.genes * (10 * size.genes + 6 * samples + 5 * resamples) + samples * resamples) +
                           StrongestPairs::memory(size.genes);
                },
            .estimator = Ranked{fit_dingo}};
}

}  // namespace rewired
