#include "inference/modules/genes_in_modules.hpp"

#include <algorithm>
#include <mutex>

#include "base/parallel.hpp"
#include "inference/permutation_null.hpp"
#include "inference/q_values.hpp"
#include "numeric/fisher_z.hpp"

namespace rewired {
namespace {

constexpr Index genes_in_a_task = 256;
constexpr Index columns_at_once = 96;
/// Lower scores are not counted, and get a q-value of 1.
constexpr float least_counted = 1.5F;
/// A module's genes change together by the sum of their z-scores beyond this.
constexpr float least_summed = 2.5F;
/// Where hundreds of a module's genes change, its threshold falls so low that it admits changes too small to be seen
/// again in other patients. So a gene's correlation must itself change by this many standard errors.
constexpr double least_fisher_z = 3;
/// Sums are kept in fixed point, so that they do not depend on the order of the tasks.
constexpr float sum_unit = 256;

using WholeSums = Eigen::Array<std::int64_t, Eigen::Dynamic, Eigen::Dynamic>;

/// What the labellings of some genes add up to.
struct LabellingTally {
    /// Of the permutations: for each module, and last for the genes' scores.
    std::vector<ScoreCounts> counts;
    WholeSums sums;
    Eigen::ArrayXf top_gene_scores;

    LabellingTally(Index labellings, Index modules)
        : counts(modules + 1),
          sums(WholeSums::Zero(labellings, modules)),
          top_gene_scores(Eigen::ArrayXf::Zero(labellings)) {}

    void add(const LabellingTally& other) {
        for (std::size_t k = 0; k < counts.size(); ++k) counts[k] += other.counts[k];
        sums += other.sums;
        top_gene_scores = top_gene_scores.max(other.top_gene_scores);
    }
};

/// The first of `scores` is the real one. Appends the others that are worth counting, and gives its p-value.
double count_labellings_of(const Eigen::Ref<const Eigen::ArrayXf>& scores, std::vector<float>& counted) {
    const auto permuted = scores.tail(scores.size() - 1);
    std::size_t size = counted.size();
    counted.resize(size + permuted.size());
    // The scores are random, so arithmetic beats a branch.
    for (const float score : permuted) {
        counted[size] = score;
        size += score >= least_counted ? 1 : 0;
    }
    counted.resize(size);
    const auto reach = static_cast<float>(least_reaching(scores[0]));
    return (1 + (permuted >= reach).cast<int>().sum()) / static_cast<double>(scores.size());
}

class GeneScanner {
public:
    GeneScanner(const ModuleProblem& problem, const Allowances& allowances, GeneModuleTests& tests)
        : problem_(problem),
          allowances_(allowances),
          tests_(tests),
          modules_(problem.scores.cols()),
          tally_(problem.relabellings.permutations() + 1, modules_),
          sums_(Eigen::ArrayXXi::Zero(tally_.sums.rows(), modules_)),
          counted_(modules_ + 1) {}

    /// Leaves each relation's own p-value in `q_values`.
    LabellingTally scan(Index begin, Index end) {
        const Index questions = modules_ + 1, step = std::max<Index>(1, columns_at_once / questions);
        Samples z;
        for (Index first = begin; first < end; first += step) {
            const Index genes = std::min(step, end - first);
            Samples contributions(problem_.scores.rows(), genes * questions);
            for (Index k = 0; k < genes; ++k) {
                write_gene_contributions(problem_, first + k, tests_.profiles[first + k],
                                         contributions.middleCols(k * questions, questions));
            }
            problem_.relabellings.z_scores(problem_.scheme.block_sums(std::move(contributions)), z);
            for (Index k = 0; k < genes; ++k) score_gene(first + k, z.middleCols(k * questions, questions).array());
        }
        tally_.sums = sums_.cast<std::int64_t>();
        for (std::size_t k = 0; k < counted_.size(); ++k) tally_.counts[k] = ScoreCounts(counted_[k]);
        return std::move(tally_);
    }

private:
    void score_gene(Index gene, Eigen::Ref<Eigen::ArrayXXf> z) {
        const GeneProfile& profile = tests_.profiles[gene];
        const Eigen::ArrayXf priors = question_priors(profile), plain = z.row(0);
        const Confirmation confirmed = confirm_on_common_scale(problem_, gene, profile, allowances_);

        z.row(0) = plain.min(confirmed.as_own_change.cast<float>()).max(0);
        Eigen::ArrayXf best = Eigen::ArrayXf::Zero(z.rows());
        for (Index question = 0; question < z.cols(); ++question)
            best = best.max(z.col(question).square() + priors[question]);
        best = best.sqrt();
        Index question = 0;
        const float plain_score = std::sqrt(std::max(0.0F, (plain.square() + priors).maxCoeff(&question)));
        if (is_explained(plain_score, best[0])) tests_.accounts[gene] = account_for(problem_, gene, profile, question);
        tests_.genes.scores[gene] = best[0];
        tests_.genes.p_values[gene] = count_labellings_of(best, counted_.back());
        tally_.top_gene_scores = tally_.top_gene_scores.max(best);

        z.row(0) = plain.min(confirmed.as_relation.cast<float>()).max(0);
        for (Index module = 0; module < modules_; ++module) {
            tests_.scores(module, gene) = z(0, module);
            tests_.q_values(module, gene) = count_labellings_of(z.col(module), counted_[module]);
            sums_.col(module) += ((z.col(module) - least_summed).max(0) * sum_unit).cast<int>();
        }
    }

    const ModuleProblem& problem_;
    const Allowances& allowances_;
    GeneModuleTests& tests_;
    Index modules_;
    LabellingTally tally_;
    Eigen::ArrayXXi sums_;
    std::vector<std::vector<float>> counted_;
};

double fisher_z_of(const ModuleProblem& problem, std::span<const double> correlations) {
    return problem.z_of(correlations, [&](Index group) {
        return Estimate{fisher_transform(correlations[group]), 1 / std::max(problem.pooled.effective[group] - 3, 1.0)};
    });
}

/// A module whose genes changed in numbers makes each further change in it more credible, so each has its own
/// threshold.
void raise_to_q_values(const ModuleProblem& problem, const LabellingTally& tally, GeneModuleTests& tests) {
    const Index permutations = problem.relabellings.permutations();
    std::vector<std::vector<double>> families(tests.scores.rows());
    parallel_for(tests.scores.rows(), [&](Index module) {
        std::vector<double> scores(tests.scores.row(module).begin(), tests.scores.row(module).end());
        for (std::size_t gene = 0; gene < scores.size(); ++gene) {
            if (scores[gene] >= least_counted &&
                fisher_z_of(problem, tests.profiles[gene].pattern(module)) < least_fisher_z)
                scores[gene] = 0;
        }
        families[module] =
            q_values_from_chance(expected_by_chance(tally.counts[module], permutations, scores, least_counted));
    });
    join_families(families);
    for (Index module = 0; module < tests.scores.rows(); ++module) {
        for (Index gene = 0; gene < tests.scores.cols(); ++gene)
            tests.q_values(module, gene) = std::max(tests.q_values(module, gene), families[module][gene]);
    }
}

}  // namespace

GeneModuleTests test_genes_in_modules(const ModuleProblem& problem, const Allowances& allowances) {
    const Index genes = problem.pooled.values.cols(), modules = problem.scores.cols();
    const Index permutations = problem.relabellings.permutations();
    GeneModuleTests tests{gene_profiles(problem),
                          Matrix(modules, genes),
                          Matrix(modules, genes),
                          {std::vector<double>(genes), std::vector<double>(genes)},
                          std::vector<Account>(genes)};

    LabellingTally tally(permutations + 1, modules);
    std::mutex lock;
    parallel_blocks(genes, genes_in_a_task, [&](Index begin, Index end) {
        const LabellingTally part = GeneScanner(problem, allowances, tests).scan(begin, end);
        const std::scoped_lock guard(lock);
        tally.add(part);
    });
    tests.top_gene_scores.assign(tally.top_gene_scores.begin(), tally.top_gene_scores.end());
    for (const auto& sums : tally.sums.rowwise()) tests.top_module_sums.push_back(static_cast<double>(sums.maxCoeff()));

    raise_to_q_values(problem, tally, tests);
    const ScoreCounts& null = tally.counts.back();
    tests.genes.by_chance = expected_by_chance(null, permutations, tests.genes.scores, least_counted);
    tests.genes.unit_score = null.score_reached_by(static_cast<double>(permutations));
    return tests;
}

}  // namespace rewired
