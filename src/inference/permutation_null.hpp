#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "inference/gene_test.hpp"
#include "inference/score_counts.hpp"
#include "methods/method.hpp"

namespace rewired {

/// All that inference needs from the scores of one fit, real or permuted.
struct ScoreSummary {
    ScoreCounts edge_scores;
    /// The 4-norm of each gene's edge scores, which one strong edge or many weak ones can raise.
    std::vector<float> gene_scores;
    float top_score = 0;
    /// The 4-norm of all scores.
    float overall_score = 0;

    template <typename Archive>
    void serialize(Archive& archive) {
        archive(edge_scores, gene_scores, top_score, overall_score);
    }
};

/// Sources numbered from `genes` up are omics features, which have no gene score.
ScoreSummary summarise_scores(const std::vector<ScoredPair>& pairs, int genes);

/// The scores to expect where nothing is rewired.
class PermutationNull {
public:
    explicit PermutationNull(double false_edge_factor = 1) : false_edge_factor_(false_edge_factor) {}

    void add(ScoreSummary permuted);

    [[nodiscard]] std::int64_t permutations() const { return std::ssize(top_scores_); }

    /// For the global test: in each labelling, whichever of the top and the overall score stands out more.
    [[nodiscard]] std::vector<double> global_statistics(const ScoreSummary& observed) const;

    /// The q-values of edges with these scores, largest first. `doubts` is empty, or has the `Edge::doubt` of each.
    [[nodiscard]] std::vector<double> edge_q_values(std::span<const double> falling_scores, double global_p,
                                                    std::span<const double> doubts = {}) const;

    [[nodiscard]] GeneEvidence gene_evidence(const ScoreSummary& observed) const;

    /// The score at which an edge would be selected if it were the only one.
    [[nodiscard]] double lone_edge_threshold(double fdr) const;

private:
    double false_edge_factor_;
    ScoreCounts edge_counts_;
    ScoreCounts gene_counts_;
    std::vector<double> top_scores_;
    std::vector<double> overall_scores_;
    /// Of the first permutations: as many as fit in a fixed amount of memory.
    std::vector<std::vector<float>> gene_scores_;
};

/// The least value that counts as reaching `observed`, since equal labellings give scores that differ by rounding.
inline double least_reaching(double observed) {
    return observed - 1e-5 * std::abs(observed);
}

/// The share of `permuted`, with the observed value among them, that reach `observed`.
double permutation_p_value(double observed, std::span<const double> permuted);

}  // namespace rewired
