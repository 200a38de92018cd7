#include "inference/permutation_null.hpp"
#include "inference/q_values.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "inference/q_values.hpp"

namespace rewired {
namespace {

constexpr std::size_t most_gene_scores_kept = 2'000'000;
constexpr std::size_t most_permutations_kept = 1000;

/// The observed value first, then the permuted ones, all standardised together so that they stay exchangeable.
std::vector<double> standardised_together(double observed, std::vector<double> values) {
    values.insert(values.begin(), observed);
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
    double squares = 0;
    for (const double value : values) squares += (value - mean) * (value - mean);
    for (double& value : values) value = squares > 0 ? (value - mean) / std::sqrt(squares) : 0;
    return values;
}

/// Fourth powers in fixed point, whose sums do not depend on the order of the pairs.
class FourNorm {
public:
    void add(float score) {
        const double square = static_cast<double>(score) * score;
        sum_ += static_cast<std::uint64_t>(std::min(square * square, 1e9) * unit);
    }
    [[nodiscard]] float value() const { return std::sqrt(std::sqrt(static_cast<double>(sum_) / unit)); }

private:
    static constexpr double unit = 0x1p32;
    unsigned __int128 sum_ = 0;
};

}  // namespace

ScoreSummary summarise_scores(const std::vector<ScoredPair>& pairs, int genes) {
    ScoreSummary summary;
    std::vector<float> scores;
    scores.reserve(pairs.size());
    std::vector<FourNorm> of_gene(genes);
    FourNorm overall;
    for (const auto& [source, target, score] : pairs) {
        scores.push_back(score);
        summary.top_score = std::max(summary.top_score, score);
        overall.add(score);
        of_gene[target].add(score);
        if (source < genes) of_gene[source].add(score);
    }
    summary.edge_scores = ScoreCounts(scores);
    summary.overall_score = overall.value();
    for (const FourNorm& norm : of_gene) summary.gene_scores.push_back(norm.value());
    return summary;
}

double permutation_p_value(double observed, std::span<const double> permuted) {
    const double reach = least_reaching(observed);
    const auto reaching = std::ranges::count_if(permuted, [&](double value) { return value >= reach; });
    return static_cast<double>(1 + reaching) / static_cast<double>(1 + permuted.size());
}

void PermutationNull::add(ScoreSummary permuted) {
    edge_counts_ += permuted.edge_scores;
    gene_counts_ += ScoreCounts(permuted.gene_scores);
    top_scores_.push_back(permuted.top_score);
    overall_scores_.push_back(permuted.overall_score);
    if (gene_scores_.size() < std::min(most_permutations_kept, most_gene_scores_kept / permuted.gene_scores.size())) {
        gene_scores_.push_back(std::move(permuted.gene_scores));
    }
}

std::vector<double> PermutationNull::global_statistics(const ScoreSummary& observed) const {
    std::vector<double> larger = standardised_together(observed.top_score, top_scores_);
    const std::vector<double> overall = standardised_together(observed.overall_score, overall_scores_);
    for (std::size_t k = 0; k < larger.size(); ++k) larger[k] = std::max(larger[k], overall[k]);
    return larger;
}

std::vector<double> PermutationNull::edge_q_values(std::span<const double> falling_scores, double global_p,
                                                   std::span<const double> doubts) const {
    const std::vector<std::int64_t> reaching = edge_counts_.reaching(falling_scores);
    const auto with_evidence =
        std::ranges::count_if(falling_scores, [](double score) { return score >= least_evidence; });
    std::vector<double> expected_false(falling_scores.size());
    std::partial_sum(doubts.begin(), doubts.end(), expected_false.begin());
    expected_false.resize(with_evidence);
    for (std::size_t k = 0; k < expected_false.size(); ++k)
        expected_false[k] +=
            false_edge_factor_ * static_cast<double>(1 + reaching[k]) / static_cast<double>(permutations());
    std::vector<double> q = q_values_from_chance(expected_false);
    // Sure edges must not carry a tail of mostly false ones along.
    if (std::ranges::any_of(doubts, [](double doubt) { return doubt > 0; })) {
        const std::vector<double> local = local_rates(expected_false);
        for (std::size_t k = 0; k < q.size(); ++k) q[k] = std::max(q[k], std::pow(std::min(local[k], 1.0), 3));
    }
    for (double& value : q) value = std::max(value, global_p);
    q.resize(falling_scores.size(), 1);
    return q;
}

GeneEvidence PermutationNull::gene_evidence(const ScoreSummary& observed) const {
    GeneEvidence evidence{{observed.gene_scores.begin(), observed.gene_scores.end()}};
    std::vector<double> permuted(gene_scores_.size());
    for (std::size_t gene = 0; gene < observed.gene_scores.size(); ++gene) {
        for (std::size_t k = 0; k < permuted.size(); ++k) permuted[k] = gene_scores_[k][gene];
        evidence.p_values.push_back(permutation_p_value(observed.gene_scores[gene], permuted));
    }
    evidence.by_chance = expected_by_chance(gene_counts_, permutations(), evidence.scores, least_evidence);
    for (double& genes : evidence.by_chance) genes *= false_edge_factor_;
    evidence.unit_score = gene_counts_.score_reached_by(static_cast<double>(permutations()));
    return evidence;
}

double PermutationNull::lone_edge_threshold(double fdr) const {
    return edge_counts_.score_reached_by(
        std::max(0.0, fdr / false_edge_factor_ * static_cast<double>(permutations()) - 1));
}

}  // namespace rewired
