#include "numeric/glasso/graphical_lasso.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "base/progress.hpp"
#include "numeric/correlation/correlation.hpp"
#include "numeric/kernels/aligned_numbers.hpp"
#include "numeric/kernels/column_kernels.hpp"

namespace rewired {
namespace {

struct ComponentOutcome {
    Ending ending = Ending::converged;
    double residual = 0;
    std::int64_t sweeps = 0;
};

/// Block coordinate ascent on the covariance of one connected component. Each gene's lasso is solved among its few
/// predictors, and only its result is multiplied out over all genes.
class CovarianceAscent {
public:
    /// Works in `covariance`, which holds a positive definite start.
    CovarianceAscent(const Matrix& sample, double penalty, Matrix& covariance)
        : sample_(sample),
          covariance_(covariance),
          penalty_(penalty),
          predictors_(sample.cols()),
          fitted_(sample.cols()),
          is_predictor_(sample.cols()),
          far_(sample.cols()) {}

    void start_from(const Matrix& precision, const std::vector<int>& genes) {
        for (int gene = 0; gene < std::ssize(genes); ++gene) {
            const double* column = precision.col(genes[gene]).data();
            for (int other = 0; other < std::ssize(genes); ++other) {
                if (column[genes[other]] == 0 || other == gene) continue;
                predictors_[gene].push_back({other, -column[genes[other]] / column[genes[gene]]});
            }
        }
    }

    ComponentOutcome run(const GraphicalLassoOptions& options) {
        ComponentOutcome outcome{Ending::iteration_limit, penalty_};
        while (outcome.sweeps < options.iterations) {
            ++outcome.sweeps;
            // Early lassos need little accuracy, since the next sweep changes their problem.
            tolerance_ = std::max(options.tolerance / 10, std::min(outcome.residual, penalty_) / 100);
            solved_all_ = true;
            outcome.residual = 0;
            for (int gene = 0; gene < sample_.cols(); ++gene) {
                check_cancelled();
                if (!regress(gene)) return {Ending::unbounded, missing, outcome.sweeps};
                outcome.residual = std::max(outcome.residual, store_fitted(gene));
            }
            if (solved_all_ && std::max(outcome.residual, tolerance_) <= options.tolerance) {
                outcome.ending = Ending::converged;
                break;
            }
        }
        return outcome;
    }

    /// Adds to the rows and columns `genes`, averaging the two estimates of each pair.
    void add_precision(Matrix& precision, const std::vector<int>& genes) const {
        for (int gene = 0; gene < std::ssize(genes); ++gene) {
            const double diagonal = 1 / unexplained(gene, covariance_.col(gene).data());
            precision(genes[gene], genes[gene]) = diagonal;
            for (const auto& [other, weight] : predictors_[gene]) {
                precision(genes[other], genes[gene]) -= weight * diagonal / 2;
                precision(genes[gene], genes[other]) = precision(genes[other], genes[gene]);
            }
        }
    }

private:
    [[nodiscard]] double unexplained(int gene, const double* covariances) const {
        double variance = covariance_(gene, gene);
        for (const auto& [other, weight] : predictors_[gene]) variance -= weight * covariances[other];
        return variance;
    }

    /// Returns the largest change. Writing a row misses the cache at every entry, so rows are written many at a time.
    double store_fitted(int gene) {
        catch_up(gene, gene);
        fitted_[gene] = covariance_(gene, gene);
        const double change = overwrite(covariance_.col(gene).data(), fitted_.data(), fitted_.size());
        const int genes = static_cast<int>(fitted_.size()), end = gene + 1;
        if (end - first_unwritten_row_ == 16 || end == genes) {
            for (int column = 0; column < genes; ++column) catch_up(column, end);
            first_unwritten_row_ = end % genes;
        }
        return change;
    }

    /// Copies into a column what the genes before `end` have changed since it was last written.
    void catch_up(int column, int end) {
        const int first = column < end ? std::max(first_unwritten_row_, column + 1) : first_unwritten_row_;
        for (int row = first; row < end; ++row) covariance_(row, column) = covariance_(column, row);
    }

    /// Leaves the gene's new covariances in `fitted_`. False if they would make the matrix indefinite.
    bool regress(int gene) {
        std::vector<WeightedColumn>& predictors = predictors_[gene];
        // A rough lasso can overshoot where genes are nearly collinear, so only an accurate one may give up.
        double tolerance = tolerance_;
        for (int attempt = 0; attempt < 7; ++attempt, tolerance /= 100) {
            do {
                solve_among(predictors, gene, tolerance);
                sum_columns(covariance_, predictors, fitted_.data());
            } while (admit_predictors(gene, tolerance));
            std::erase_if(predictors, [](const WeightedColumn& term) { return term.weight == 0; });
            if (unexplained(gene, fitted_.data()) > 0) return true;
        }
        return false;
    }

    void solve_among(std::vector<WeightedColumn>& predictors, int gene, double tolerance) {
        const Index count = std::ssize(predictors), stride = AlignedNumbers::padded(count);
        gram_.set_zero(count * stride);
        gradient_.set_zero(stride);
        for (Index k = 0; k < count; ++k) {
            catch_up(predictors[k].column, gene);
            const double* column = covariance_.col(predictors[k].column).data();
            double gradient = -sample_(predictors[k].column, gene);
            for (Index row = 0; row < count; ++row) {
                gram_[k * stride + row] = column[predictors[row].column];
                gradient += gram_[k * stride + row] * predictors[row].weight;
            }
            gradient_[k] = gradient;
        }
        solved_all_ &=
            descend_small_lasso(gram_.data(), stride, predictors, gradient_.data(), penalty_, tolerance, 2000);
    }

    /// Adds the genes that most violate the lasso's optimality conditions, if any do.
    bool admit_predictors(int gene, double tolerance) {
        std::vector<WeightedColumn>& predictors = predictors_[gene];
        const double* wanted = sample_.col(gene).data();
        const Index genes = fitted_.size();
        for (const WeightedColumn& term : predictors) is_predictor_[term.column] = true;
        violators_.clear();
        const Index found = list_gaps(wanted, fitted_.data(), genes, penalty_ + tolerance, far_.data());
        for (const int other : std::span(far_).first(found)) {
            if (other != gene && !is_predictor_[other])
                violators_.emplace_back(std::abs(wanted[other] - fitted_[other]), other);
        }
        for (const WeightedColumn& term : predictors) is_predictor_[term.column] = false;
        const auto admitted = std::min(violators_.size(), predictors.size() + 24);
        std::ranges::nth_element(violators_, violators_.begin() + admitted, std::greater<>());
        for (std::size_t k = 0; k < admitted; ++k) predictors.push_back({violators_[k].second, 0});
        return admitted > 0;
    }

    const Matrix& sample_;
    Matrix& covariance_;
    double penalty_, tolerance_ = 0;
    bool solved_all_ = true;
    int first_unwritten_row_ = 0;
    std::vector<std::vector<WeightedColumn>> predictors_;
    Vector fitted_;
    std::vector<char> is_predictor_;
    std::vector<int> far_;
    AlignedNumbers gram_, gradient_;
    std::vector<std::pair<double, int>> violators_;
};

/// Moves an earlier covariance toward the sample's until it is within the penalty of it. As a mixture of the two it
/// is positive definite.
void pull_within_penalty(Matrix& covariance, const Matrix& sample, double penalty, bool penalise_diagonal) {
    covariance -= sample;
    covariance.diagonal().setZero();
    const double share = penalty / std::max(penalty, covariance.cwiseAbs().maxCoeff());
    covariance = sample + share * covariance;
    if (penalise_diagonal) covariance.diagonal().array() += penalty;
}

ComponentOutcome fit_component(const Matrix& correlation, const std::vector<int>& genes, double penalty,
                               const GraphicalLassoOptions& options, const GraphicalLassoFit* start,
                               GraphicalLassoFit& fit) {
    const Index size = std::ssize(genes);
    const bool whole = size == correlation.cols();
    const Matrix part = whole ? Matrix() : submatrix(correlation, genes);
    const Matrix& sample = whole ? correlation : part;
    Matrix covariance = start != nullptr ? submatrix(start->covariance, genes) : Matrix::Zero(size, size);
    pull_within_penalty(covariance, sample, penalty, options.penalise_diagonal);

    CovarianceAscent ascent(sample, penalty, covariance);
    if (start != nullptr) ascent.start_from(start->precision, genes);
    const ComponentOutcome outcome = size > 1 ? ascent.run(options) : ComponentOutcome{};
    ascent.add_precision(fit.precision, genes);
    if (whole) {
        fit.covariance = std::move(covariance);
        return outcome;
    }
    set_submatrix(fit.covariance, genes, covariance);
    return outcome;
}

}  // namespace

Matrix submatrix(const Matrix& matrix, const std::vector<int>& genes) {
    Matrix part(genes.size(), genes.size());
    for (Index column = 0; column < part.cols(); ++column) {
        for (Index row = 0; row < part.rows(); ++row) part(row, column) = matrix(genes[row], genes[column]);
    }
    return part;
}

void set_submatrix(Matrix& matrix, const std::vector<int>& genes, const Matrix& part) {
    for (Index column = 0; column < part.cols(); ++column) {
        for (Index row = 0; row < part.rows(); ++row) matrix(genes[row], genes[column]) = part(row, column);
    }
}

std::vector<std::vector<int>> connected_components(const Matrix& symmetric, double threshold) {
    std::vector<int> unreached(symmetric.cols());
    std::iota(unreached.rbegin(), unreached.rend(), 0);
    std::vector<std::vector<int>> components;
    while (!unreached.empty()) {
        std::vector<int> genes{unreached.back()};
        unreached.pop_back();
        for (std::size_t next = 0; next < genes.size(); ++next) {
            const double* column = symmetric.col(genes[next]).data();
            std::size_t kept = 0;
            for (const int other : unreached) {
                if (std::abs(column[other]) > threshold) {
                    genes.push_back(other);
                } else {
                    unreached[kept++] = other;
                }
            }
            unreached.resize(kept);
        }
        std::ranges::sort(genes);
        components.push_back(std::move(genes));
    }
    return components;
}

GraphicalLassoFit graphical_lasso(const Matrix& correlation, double penalty, const GraphicalLassoOptions& options,
                                  const GraphicalLassoFit* start) {
    require_symmetric(correlation, "The graphical lasso's matrix");
    if (!(penalty > 0) || !std::isfinite(penalty)) refuse("The penalty must be a positive number, not {}.", penalty);
    if (!(options.tolerance > 0)) refuse("The tolerance must be positive, not {}.", options.tolerance);
    const Index genes = correlation.cols();
    if (start != nullptr && (start->covariance.cols() != genes || start->ending == Ending::unbounded)) start = nullptr;

    // No edge joins genes that the thresholded matrix leaves apart (Witten, Friedman and Simon 2011).
    const std::vector<std::vector<int>> components = connected_components(correlation, penalty);
    GraphicalLassoFit fit{Matrix::Zero(genes, genes)};
    if (components.size() > 1) fit.covariance.setZero(genes, genes);
    std::vector<ComponentOutcome> outcomes(components.size());
    parallel_for(std::ssize(components), [&](std::int64_t k) {
        outcomes[k] = fit_component(correlation, components[k], penalty, options, start, fit);
    });
    for (const ComponentOutcome& outcome : outcomes) {
        fit.ending = std::max(fit.ending, outcome.ending);
        fit.residual = std::max(fit.residual, outcome.residual);
        fit.iterations = std::max(fit.iterations, outcome.sweeps);
    }
    if (fit.ending == Ending::unbounded) fit.residual = missing;
    return fit;
}

}  // namespace rewired
