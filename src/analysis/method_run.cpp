#include "analysis/method_run.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "base/bytes.hpp"
#include "base/fail.hpp"
#include "base/machine.hpp"
#include "base/parallel.hpp"
#include "base/progress.hpp"
#include "base/stopwatch.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "methods/catalog.hpp"
#include "methods/screen/correlation_change.hpp"

namespace rewired {
namespace {

constexpr std::size_t ranked_per_subsample = 20'000;

bool is_prepared(const Method& method) {
    return method.scored() != nullptr && method.scored()->prepare != nullptr;
}

std::int64_t ordered_pair_key(int source, int target) {
    return (static_cast<std::int64_t>(source) << 32) + target;
}

/// An omics feature's effect on its own gene is scored by Fisher's z, so only beside other z-scores.
std::vector<Edge> cis_edges(const Method& method, const Groups& groups) {
    std::vector<Edge> edges;
    if (!method.provides(Feature::cis_edges) || groups.cis_effects.empty() || groups.each.size() > 2) return edges;
    const CorrelationTest test(groups);
    for (const auto& [name, gene, correlations] : groups.cis_effects) {
        const double in_cases = correlations[1], in_control = correlations[0];
        const int source = groups.genes() + static_cast<int>(edges.size());
        edges.push_back(test.edge(source, gene, in_cases, in_control, std::abs(test.z(in_cases, in_control))));
    }
    return edges;
}

/// Drops what the edge space forbids and what is not a number, sets aside pairs at one locus, and appends the cis
/// effects.
template <typename Pair>
void complete_pairs(std::vector<Pair>& pairs, const Method& method, const Problem& problem) {
    std::erase_if(pairs, [&](const Pair& pair) {
        const bool allowed = method.provides(Feature::ordered_pairs)
                                 ? problem.space.allows(pair.source, pair.target)
                                 : problem.space.allows_pair(pair.source, pair.target);
        return !allowed || !std::isfinite(pair.score);
    });
    const auto at_one_locus = [&](const Pair& pair) { return problem.space.same_locus(pair.source, pair.target); };
    if constexpr (std::is_same_v<Pair, Edge>) {
        for (Edge& edge : pairs) {
            if (at_one_locus(edge)) edge.account = {Cause::same_locus};
        }
    } else {
        std::erase_if(pairs, at_one_locus);
    }
    for (const Edge& edge : cis_edges(method, problem.groups)) {
        if constexpr (std::is_same_v<Pair, Edge>) {
            pairs.push_back(edge);
        } else {
            pairs.push_back({edge.source, edge.target, static_cast<float>(edge.score)});
        }
    }
}

std::vector<std::int64_t> leading_keys(std::vector<ScoredPair> pairs) {
    const auto end = pairs.begin() + std::min(pairs.size(), ranked_per_subsample);
    std::ranges::partial_sort(pairs, end, {}, [](const ScoredPair& pair) {
        return std::pair(-pair.score, ordered_pair_key(pair.source, pair.target));
    });
    std::vector<std::int64_t> keys;
    for (auto pair = pairs.begin(); pair != end; ++pair) keys.push_back(ordered_pair_key(pair->source, pair->target));
    return keys;
}

}  // namespace

MethodRun::MethodRun(const Cohort& cohort, Options options, const std::string& method)
    : cohort_(&cohort), method_(&method_named(method)), options_(std::move(options)), null_(false_edge_factor()) {
    options_.method = {method};
    options_.case_group = cohort.condition.levels[1];
    options_.control_group = cohort.condition.levels[0];
    forget_unused_options();
    method_->resolve(options_, size());
    resolve_permutations();
    check_memory();
    if (!method_->provides(Feature::cis_edges) && !cohort.pools.cis_terms.empty()) {
        notes_.push_back(
            fmt::format("With {}, an omics feature adjusts its own gene but gets no edge to it; {} test those edges.",
                        method, examples(methods_that_provide(Feature::cis_edges))));
    }
    if (is_prepared(*method_)) prepared_ = method_->scored()->prepare(problem(observed_groups(cohort)));
    if (method_->penalised() == nullptr) {
        if (options_.stability && method_->scored() != nullptr) subsamples_ = options_.subsamples;
    } else if (options_.stability || !(options_.lambda || options_.edges)) {
        subsamples_ = options_.subsamples;
        plan_ = plan_subsamples(*method_, problem(observed_groups(cohort)),
                                [&](int k) { return subsampled_groups(cohort, subsample_share, options_.seed, k); });
    }
}

void MethodRun::forget_unused_options() {
    for (const OptionDescription& option : option_descriptions()) {
        if (!option.is_read_by(method_->name)) option.store(options_, {});
    }
}

void MethodRun::resolve_permutations() {
    if (method_->scored() == nullptr) options_.permutations = 0;
    // Twice the fewest that can reach the rate, so that one unlucky permutation does not empty the result.
    const auto needed = static_cast<std::int64_t>(std::ceil(2 / options_.fdr - 1e-9));
    if (!options_.permutations) {
        options_.permutations =
            std::max<std::int64_t>(cohort_->genes.size() > 2000 && !is_prepared(*method_) ? 20 : 100, needed);
    }
    if (permutations() == 0) return;
    if (options_.fdr * static_cast<double>(permutations() + 1) < 1) {
        notes_.push_back(fmt::format("With {} no q-value can reach {}. Give --permutations {} or more.",
                                     count_of(permutations(), "permutation"), options_.fdr, needed));
    } else if (!has_permutations_for_a_lone_edge()) {
        notes_.push_back(fmt::format(
            "With {} a q-value can reach {} only if several edges are rewired. Give --permutations {} or more.",
            count_of(permutations(), "permutation"), options_.fdr, needed));
    }
    if (!has_enough_splits(*cohort_, options_.fdr)) {
        notes_.push_back(fmt::format(
            "The design allows only {:.0f} different splits into two groups, too few to reach a false discovery "
            "rate of {}. The edges are ranked, but selecting any needs more donors or pairs.",
            distinct_permutations(*cohort_), options_.fdr));
    }
}

bool MethodRun::has_permutations_for_a_lone_edge() const {
    return options_.fdr * static_cast<double>(permutations()) >= false_edge_factor() - 1e-9;
}

ProblemSize MethodRun::size() const {
    const auto cases = static_cast<double>(std::ranges::count(cohort_->condition.groups, 1));
    return {static_cast<double>(cohort_->genes.size()), cases, static_cast<double>(cohort_->samples.size()) - cases,
            1 + static_cast<double>(cohort_->pools.platforms.size())};
}

double MethodRun::task_memory() const {
    return sizeof(float) * static_cast<double>(cohort_->values.size()) * size().platforms +
           method_->memory(size(), options_);
}

void MethodRun::check_memory() const {
    // Two subsamples go in step before a penalty is chosen by stability.
    const bool pilots = method_->penalised() != nullptr && !options_.lambda && !options_.edges;
    const double needed = (pilots ? 2 : 1) * task_memory();
    if (needed <= usable_memory()) return;
    refuse(
        "{} needs about {} of memory for {} and {}, but only {} can be used here. Choose fewer genes with "
        "--top-variable, --genes or --pathway{}.",
        method_->name, byte_size(needed), count_of(cohort_->genes.size(), "gene"),
        count_of(cohort_->samples.size(), "sample"), byte_size(usable_memory()),
        method_->name == "consensus" ? "" : ", or use --method consensus");
}

double MethodRun::forecast_task_seconds() const {
    constexpr int few = 3200;
    constexpr int more = 5000;
    const auto genes = static_cast<double>(cohort_->genes.size());
    if (permutations() == 0 || !method_->provides(Feature::forecast) || genes < 2 * more) return 0;
    if (prepared_) {
        const Stopwatch watch;
        static_cast<void>(run_task(0));
        return watch.seconds();
    }
    const Groups all = observed_groups(*cohort_);
    const auto seconds_per_gene = [&](int count) {
        const Stopwatch watch;
        method_->scored()->scores(
            {Groups::of_two(all.cases().leftCols(count), all.control().leftCols(count)), {}, options_});
        return watch.seconds() / count;
    };
    // The time for a gene is a constant, for its regressions, plus a multiple of the number of genes.
    const double at_few = seconds_per_gene(few);
    const double at_more = seconds_per_gene(more);
    const double slope = std::clamp((at_more - at_few) / (more - few), 0.1 * at_more / more, at_more / more);
    return genes * (at_more + slope * (genes - more));
}

std::vector<ScoredPair> MethodRun::scores(const Groups& groups) const {
    std::vector<ScoredPair> pairs = method_->scored()->scores(problem(groups));
    complete_pairs(pairs, *method_, problem(groups));
    return pairs;
}

ScoreSummary MethodRun::permuted_summary(std::int64_t permutation) const {
    const Groups groups = permuted_groups(*cohort_, options_.seed, permutation);
    return summarise_scores(scores(groups), groups.genes());
}

std::int64_t MethodRun::permutations_reaching_real_labels() const {
    const Groups real = cohort_->sums.empty() ? observed_groups(*cohort_) : summed_groups(*cohort_);
    const std::vector<double> statistics = null_.global_statistics(summarise_scores(scores(real), real.genes()));
    return std::ranges::count_if(statistics, [&](double value) { return value >= statistics.front(); }) - 1;
}

void MethodRun::permute_up_to(std::int64_t count, int at_once) {
    while (permutations() < count) {
        check_cancelled();
        std::vector<ScoreSummary> summaries(std::min<std::int64_t>(at_once, count - permutations()));
        parallel_for(std::ssize(summaries),
                     [&](std::int64_t k) { summaries[k] = permuted_summary(permutations() + k); });
        for (ScoreSummary& summary : summaries) null_.add(std::move(summary));
        options_.permutations = null_.permutations();
    }
}

std::string MethodRun::run_task(std::int64_t task) const {
    if (task < permutations()) return pack(permuted_summary(task));
    const std::int64_t subsample = task - permutations();
    if (subsample < std::ssize(plan_.pilots)) return pack(plan_.pilots[subsample]);
    const Groups groups = subsampled_groups(*cohort_, subsample_share, options_.seed, subsample);
    if (method_->penalised() == nullptr) return pack(leading_keys(scores(groups)));
    return pack(fit_subsample(*method_, problem(groups), plan_.penalties));
}

void MethodRun::absorb(std::int64_t task, std::string_view output) {
    if (task < permutations()) {
        ScoreSummary summary;
        unpack(output, summary);
        null_.add(std::move(summary));
    } else if (method_->penalised() == nullptr) {
        unpack(output, subsample_rankings_.emplace_back());
    } else {
        unpack(output, supports_.emplace_back());
    }
}

Fit MethodRun::fit(const Groups& observed, const Modules* modules) const {
    Fit fit = std::visit(
        [&]<typename Estimator>(const Estimator& estimator) {
            if constexpr (std::is_same_v<Estimator, Penalised>) {
                return fit_penalised(*method_, problem(observed), plan_, supports_, [&](int permutation) {
                    return permuted_groups(*cohort_, options_.seed, permutation);
                });
            } else {
                return estimator.fit({observed, cohort_->space, options_, prepared_.get(), modules});
            }
        },
        method_->estimator);
    complete_pairs(fit.edges, *method_, problem(observed));
    return fit;
}

void MethodRun::add_rank_stability(std::vector<Edge>& edges, std::size_t leading) const {
    if (subsample_rankings_.empty()) return;
    std::unordered_map<std::int64_t, double> times_leading;
    for (const auto& ranking : subsample_rankings_) {
        for (const std::int64_t key : std::span(ranking).first(std::min(leading, ranking.size()))) ++times_leading[key];
    }
    for (Edge& edge : edges) {
        auto found = times_leading.find(ordered_pair_key(edge.source, edge.target));
        if (found == times_leading.end() && !method_->provides(Feature::ordered_pairs)) {
            found = times_leading.find(ordered_pair_key(edge.target, edge.source));
        }
        edge.stability = found == times_leading.end() ? 0 : found->second / subsample_rankings_.size();
    }
}

}  // namespace rewired
