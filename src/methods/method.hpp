#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "numeric/ending.hpp"
#include "rewired/options.hpp"
#include "rewired/table.hpp"
#include "study/edge_space.hpp"
#include "study/groups.hpp"

namespace rewired {

/// What a method is asked to solve. Columns are in the order of the genes' names.
struct Problem {
    const Groups& groups;
    const EdgeSpace& space;
    const Options& options;
};

/// A relation in one group; the values are DiffGRN's letters.
enum class Sign : char { negative = 'N', zero = 'Z', positive = 'P' };

/// The sign of `value`, or zero if its size is at most `threshold`.
inline Sign sign_beyond(double value, double threshold = 0) {
    if (value > threshold) return Sign::positive;
    return value < -threshold ? Sign::negative : Sign::zero;
}

/// One row of edges.tsv, as far as a method knows it. Positive values mean that the genes rise together.
struct Edge {
    int source = 0;
    int target = 0;
    double case_value = 0;
    double control_value = 0;
    double difference = 0;
    double score = 0;
    Sign case_sign = Sign::zero;
    Sign control_sign = Sign::zero;
    /// For penalised methods: the edge is non-zero at the chosen penalty.
    bool at_penalty = false;
    /// The share of subsamples that have the edge.
    double stability = missing;
};

/// A method's answer for the real groups.
struct Fit {
    /// In any order. Pairs that are left out count as having no evidence.
    std::vector<Edge> edges;
    /// Further columns of genes.tsv, with a row for each gene.
    Table gene_statistics{};
    /// Further tables of the results. Integer columns named `source`, `target` or `gene` become gene names.
    std::map<std::string, Table> tables{};
    std::optional<double> penalty{};
    bool converged = true;
    std::vector<std::string> notes{};
    /// Pairs with evidence were left out for lack of room, which a larger `--top` makes.
    bool pairs_cut = false;
};

struct ScoredPair {
    int source = 0;
    int target = 0;
    float score = 0;
};

/// The case-minus-control change of one pair, with `first < second`.
struct PairChange {
    int first = 0;
    int second = 0;
    double difference = 0;
};

struct PenaltySolution {
    /// The pairs that are not zero.
    std::vector<PairChange> changes;
    Ending ending = Ending::converged;
    /// The largest violation of the optimality conditions.
    double residual = 0;
    std::int64_t iterations = 0;
};

/// How a model's path is best followed.
struct PathPlan {
    /// The ratio of one penalty to the one before. A model that ranks edges by their entry wants it near 1.
    double step = 0.85;
    /// How many edges a fit can have and still be cheap enough to repeat on every subsample.
    std::int64_t affordable_edges = 3000;
    /// Whether `describe` reads the last solution, so that the chosen penalty must be solved again first.
    bool describes_last_solution = true;
};

/// A penalised method on one data set. The choice of the penalty is left to inference/.
class PenalisedModel {
public:
    virtual ~PenalisedModel() = default;

    [[nodiscard]] virtual PathPlan plan() const { return {}; }

    /// The least penalty at which no pair differs, or a close bound above it.
    [[nodiscard]] virtual double largest_penalty() const = 0;

    /// Solves from the previous solution, so falling penalties are fastest.
    virtual PenaltySolution solve(double penalty) = 0;

    /// Completes the edges at the penalty solved last. They arrive with `source`, `target`, `difference`, `at_penalty`
    /// and, as `score`, the penalty at which they entered the path. May add tables and notes.
    virtual void describe(Fit& fit) = 0;
};

struct ProblemSize {
    double genes = 0;
    double case_samples = 0;
    double control_samples = 0;
    double platforms = 1;
};

/// The most pairs that a method need keep from one fit, strongest first, where it cannot keep them all.
inline constexpr std::int64_t most_scored_pairs = 2'000'000;

/// Lower scores only order the tail of the table: their q-value is 1, and `scores` may leave them out.
inline constexpr float least_evidence = 1e-3F;

/// A method has either `fit` or `model`.
struct Method {
    std::string_view name;
    /// One sentence for a paper's methods section.
    std::string_view description;
    std::string_view citation;
    /// What `case` and `control` measure, as in "partial correlation".
    std::string_view measure;
    /// The peak bytes of one fit, beside the data.
    double (*memory)(const ProblemSize&, const Options&) = nullptr;
    /// Fills in the options that the user left open and the method uses, so that run.json records them.
    void (*resolve)(Options&) = nullptr;

    Fit (*fit)(const Problem&) = nullptr;
    /// The scores that `fit` would give, and nothing else. A method that has this gets permutation q-values.
    std::vector<ScoredPair> (*scores)(const Problem&) = nullptr;
    /// The model may keep the problem's references.
    std::unique_ptr<PenalisedModel> (*model)(const Problem&) = nullptr;

    /// Rows are ordered pairs in which the source predicts the target.
    bool regression = false;
    /// Runs before `resolve`, for the defaults that depend on the size of the problem.
    void (*resolve_by_size)(Options&, const ProblemSize&) = nullptr;
    /// The score of an edge that stands alone is close to the Fisher z of its change in correlation.
    bool z_scores = false;
    /// False edges to expect for each one that the permutations show. Permutations rewire nothing, so they cannot show
    /// a pair that is mistaken for a direct change because a real one lies next to it.
    double false_edge_factor = 1;
    /// An edge stands for a change in one gene's regulation by the other, so that an arrow can be inferred.
    bool direct = false;
    /// Reads `Groups::platforms`.
    bool uses_platforms = false;
};

}  // namespace rewired
