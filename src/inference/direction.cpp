#include "inference/direction.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "base/parallel.hpp"
#include "inference/shared_scale.hpp"
#include "methods/screen/correlation_change.hpp"
#include "numeric/linalg/sweep.hpp"
#include "numeric/median.hpp"

namespace rewired {
namespace {

// These are squared z-scores of a ratio of variances.
/// By how much one direction must fit better than the other.
constexpr double least_margin = 1.2;
constexpr double reversal_margin = 12;
/// How badly the better one may fit.
constexpr double worst_fit = 9;
/// If the median gene passes this, the groups differ in scale and no variance can be trusted.
constexpr double worst_median_gene = 0.7;

/// A direction that fits poorly must win by more.
constexpr double least_ratio = 1.4;
constexpr std::size_t neighbours_tried = 4;
constexpr int genes_for_median = 300;

class InvarianceTest {
public:
    /// Prepares to test these genes.
    InvarianceTest(const Cohort& cohort, const std::vector<std::vector<int>>& of_genes, const std::vector<int>& genes)
        : of_genes_(of_genes), scores_(cohort.genes.size()) {
        std::vector<bool> needed(scores_.size());
        for (const int gene : genes) {
            needed[gene] = true;
            for (const int neighbour : neighbours(gene, neighbours_tried + 1, -1)) needed[neighbour] = true;
        }
        const GroupRows groups = cohort.condition.rows();
        parallel_for(std::ssize(scores_), [&](Index gene) {
            if (needed[gene]) scores_[gene] = shared_scale_scores(cohort.values.col(gene), groups);
        });
    }

    /// How much the variance of `gene` differs between the groups: without and then with `partner` as a predictor,
    /// each beside whichever subset of its other strongest neighbours makes it differ least.
    [[nodiscard]] std::array<double, 2> variance_changes(int gene, int partner) const {
        std::vector<int> members = neighbours(gene, neighbours_tried, partner);
        const auto others = static_cast<int>(members.size());
        members.insert(members.begin(), gene);
        if (partner >= 0) members.push_back(partner);
        std::array<Sweep, 2> sweeps;
        for (const int group : {0, 1}) {
            Eigen::MatrixXf& matrix = sweeps[group].reset(std::ssize(members));
            for (Index a = 0; a < std::ssize(members); ++a) {
                for (Index b = 0; b <= a; ++b) {
                    matrix(a, b) = matrix(b, a) = scores_[members[a]][group].dot(scores_[members[b]][group]);
                }
            }
            sweeps[group].add_ridge(usual_ridge);
        }
        // A Gray code visits every subset with one change a step, and takes in the partner half-way.
        std::array<double, 2> least = {INFINITY, INFINITY};
        for (unsigned step = 0; step < 1U << (members.size() - 1); ++step) {
            if (step > 0)
                std::ranges::for_each(sweeps, [&](Sweep& sweep) { sweep.toggle(std::countr_zero(step) + 1); });
            double& best = least[step >> others];
            best = std::min(best, squared_z(sweeps, gene, std::popcount(step ^ (step >> 1))));
        }
        return least;
    }

private:
    [[nodiscard]] std::vector<int> neighbours(int gene, std::size_t most, int without) const {
        std::vector<int> genes = of_genes_[gene];
        std::erase(genes, without);
        genes.resize(std::min(most, genes.size()));
        return genes;
    }

    [[nodiscard]] double squared_z(const std::array<Sweep, 2>& sweeps, int gene, int predictors) const {
        std::array<double, 2> logs{};
        double variance = 0;
        for (const int group : {0, 1}) {
            const auto samples = static_cast<double>(scores_[gene][group].size());
            logs[group] = std::log(sweeps[group].residual_variance() * samples / (samples - 1 - predictors));
            variance += 2 / (samples - 1 - predictors);
        }
        return (logs[1] - logs[0]) * (logs[1] - logs[0]) / variance;
    }

    const std::vector<std::vector<int>>& of_genes_;
    std::vector<std::array<Eigen::VectorXf, 2>> scores_;
};

/// A reversal leaves every variance as it was, so that only noise would choose between the directions.
bool is_reversal(const GroupCorrelations& correlations, int first, int second) {
    const float ratio = correlations.cases.between(first, second) / correlations.control.between(first, second);
    return ratio < -0.5F && ratio > -2;
}

Arrow arrow_of(const InvarianceTest& test, int first, int second, double margin) {
    const auto [first_alone, first_given_second] = test.variance_changes(first, second);
    const auto [second_alone, second_given_first] = test.variance_changes(second, first);
    const double forwards = first_alone + second_given_first;
    const double backwards = second_alone + first_given_second;
    const auto [better, worse] = std::minmax(forwards, backwards);
    if (!(better <= worst_fit && worse >= least_ratio * better + margin)) return Arrow::unknown;
    return forwards < backwards ? Arrow::forwards : Arrow::backwards;
}

}  // namespace

std::vector<Arrow> infer_directions(const Cohort& cohort, const Groups& groups,
                                    const std::vector<std::vector<int>>& neighbours,
                                    const std::vector<std::pair<int, int>>& pairs) {
    std::vector<Arrow> arrows(pairs.size(), Arrow::unknown);
    if (pairs.empty()) return arrows;
    const std::int64_t all_genes = groups.genes();
    std::vector<double> typical(std::min<std::int64_t>(genes_for_median, all_genes));
    std::vector<int> genes(typical.size());
    for (std::int64_t k = 0; k < std::ssize(genes); ++k) genes[k] = k * all_genes / std::ssize(genes);
    for (const auto& [first, second] : pairs) genes.insert(genes.end(), {first, second});
    const GroupCorrelations correlations(groups);
    const InvarianceTest test(cohort, neighbours, genes);

    parallel_for(std::ssize(typical), [&](Index k) { typical[k] = test.variance_changes(genes[k], -1)[0]; });
    if (!(median_of(typical) <= worst_median_gene)) return arrows;

    parallel_for(std::ssize(pairs), [&](Index k) {
        const auto [first, second] = pairs[k];
        arrows[k] =
            arrow_of(test, first, second, is_reversal(correlations, first, second) ? reversal_margin : least_margin);
    });
    return arrows;
}

}  // namespace rewired
