#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "methods/explanation.hpp"
#include "methods/method_option.hpp"
#include "numeric/ending.hpp"
#include "rewired/options.hpp"
#include "rewired/table.hpp"
#include "study/edge_space.hpp"
#include "study/groups.hpp"

namespace rewired {

/// What a method learns once from all samples, for the real groups and every permutation or subsample of them.
struct Prepared {
    virtual ~Prepared() = default;
};

struct Modules;

/// What a method is asked to solve. Columns are in the order of the genes' names.
struct Problem {
    const Groups& groups;
    const EdgeSpace& space;
    const Options& options;
    /// From `Scored::prepare`, if the method has that.
    const Prepared* prepared = nullptr;
    /// For the real groups, the modules of the results, by which an explanation may name its cause.
    const Modules* modules = nullptr;
};

/// A relation in one group; the values are DiffGRN's letters.
enum class Sign : char { negative = 'N', zero = 'Z', positive = 'P' };

/// The sign of `value`, or zero if its size is at most `threshold`.
inline Sign sign_beyond(double value, double threshold = 0) {
    if (value > threshold) return Sign::positive;
    return value < -threshold ? Sign::negative : Sign::zero;
}

/// Whether the source regulates the target, or the other way round.
enum class Arrow : std::uint8_t { unknown, forwards, backwards };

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
    Account account{};
    /// The probability that the change is real but not this pair's own. Permutations rewire nothing, so they cannot
    /// show that, and the q-values add it.
    float doubt = 0;
    Arrow arrow = Arrow::unknown;
    /// Where more than two groups are compared, the relation in each. The values above are the highest and the lowest.
    std::vector<double> in_groups{};
};

/// A method's answer for the real groups.
struct Fit {
    /// In any order. Pairs that are left out count as having no evidence.
    std::vector<Edge> edges;
    /// Empty, or for each gene what accounts for its large changes.
    std::vector<Account> gene_accounts{};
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

/// Scores the pairs, and so gets permutation q-values.
struct Scored {
    Fit (*fit)(const Problem&);
    /// The scores that `fit` would give, or larger ones, and nothing else.
    std::vector<ScoredPair> (*scores)(const Problem&);
    /// False edges to expect for each one that the permutations show. Permutations rewire nothing, so they cannot show
    /// a pair that is mistaken for a direct change because a real one lies next to it.
    double false_edge_factor = 1;
    /// A method that has this is quick enough for the usual number of permutations at any size.
    std::shared_ptr<const Prepared> (*prepare)(const Problem&) = nullptr;
};

/// Has a penalty, and so gets a path and stability selection.
struct Penalised {
    /// The model may keep the problem's references.
    std::unique_ptr<PenalisedModel> (*model)(const Problem&);
};

/// Only ranks the pairs.
struct Ranked {
    Fit (*fit)(const Problem&);
};

/// What a method may provide beyond a ranking of the pairs of two groups.
enum class Feature {
    /// Rows are ordered pairs in which the source predicts the target.
    ordered_pairs,
    /// Its scores may stand beside the Fisher z of an omics feature's effect on its own gene.
    cis_edges,
    /// The score of an edge that stands alone is close to the Fisher z of its change in correlation.
    detectable_change,
    /// Its values are correlations, which get intervals.
    intervals,
    /// Its time for a gene is a constant plus a multiple of the number of genes.
    forecast,
    /// It says what else accounts for a large change.
    explanations,
    /// It reads `Groups::platforms`.
    platforms,
    /// It compares more than two groups.
    several_groups,
    /// It takes weighted groups.
    trait,
    /// It needs only the groups' cross-products and effective sizes, so it can work from the sums of an atlas.
    sums,
    /// The run also tests modules.
    modules,
};

struct Method {
    std::string_view name;
    /// One sentence for a paper's methods section.
    std::string_view description;
    std::string_view citation;
    /// What `case` and `control` measure, as in "partial correlation".
    std::string_view measure;
    /// Its own options, from `MethodOption`.
    std::vector<OptionDescription> options{};
    /// The peak bytes of one fit, beside the data.
    double (*memory)(const ProblemSize&, const Options&) = nullptr;
    std::variant<Scored, Penalised, Ranked> estimator;
    std::vector<Feature> features{};
    /// Suggests the defaults that depend on the size of the problem.
    void (*suit_size)(Options&, const ProblemSize&) = [](Options&, const ProblemSize&) {};

    [[nodiscard]] bool provides(Feature feature) const { return std::ranges::count(features, feature) > 0; }
    /// Null for another kind of estimator.
    [[nodiscard]] const Scored* scored() const { return std::get_if<Scored>(&estimator); }
    [[nodiscard]] const Penalised* penalised() const { return std::get_if<Penalised>(&estimator); }

    /// Fills in its options that the user left open, so that run.json records them.
    void resolve(Options& given, const ProblemSize& size) const {
        suit_size(given, size);
        for (const OptionDescription& option : options) {
            if (option.usual.index() != 0) given.of_methods.emplace(option.name, option.usual);
        }
    }
};

}  // namespace rewired
