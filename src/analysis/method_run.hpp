#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/run_record.hpp"
#include "inference/penalty_choice.hpp"
#include "inference/permutation_null.hpp"
#include "methods/method.hpp"
#include "study/cohort.hpp"

namespace rewired {

/// One method's share of a job: its permutations, then its subsamples, and what they have shown so far.
class MethodRun {
public:
    /// Resolves the options, and refuses a run that could select nothing or cannot fit. Keeps a reference to `cohort`.
    MethodRun(const Cohort& cohort, Options options, const std::string& method);

    [[nodiscard]] const Method& method() const { return *method_; }
    [[nodiscard]] const Options& options() const { return options_; }
    [[nodiscard]] const std::vector<std::string>& notes() const { return notes_; }
    [[nodiscard]] const PermutationNull& null() const { return null_; }
    [[nodiscard]] bool can_select_a_lone_edge() const {
        return has_permutations_for_a_lone_edge() && has_enough_splits(*cohort_, options_.fdr);
    }

    [[nodiscard]] std::int64_t task_count() const { return permutations() + subsamples_; }
    /// The peak bytes of one task.
    [[nodiscard]] double task_memory() const;
    /// A forecast from a few thousand genes, or 0 where the run is small or the method allows none.
    [[nodiscard]] double forecast_task_seconds() const;

    [[nodiscard]] std::string run_task(std::int64_t task) const;
    void absorb(std::int64_t task, std::string_view output);

    /// How many of the permutations so far give the edges as much evidence as the real labels do.
    [[nodiscard]] std::int64_t permutations_reaching_real_labels() const;
    /// Goes on after the last task has been absorbed.
    void permute_up_to(std::int64_t count, int at_once);

    /// The method's edges between allowed genes. Sources numbered past the genes are the `cis_effects` of `observed`.
    [[nodiscard]] Fit fit(const Groups& observed, const Modules* modules) const;

    /// For a method without a penalty: the share of subsamples that rank each edge among their best `leading`.
    void add_rank_stability(std::vector<Edge>& edges, std::size_t leading) const;

private:
    [[nodiscard]] std::int64_t permutations() const { return *options_.permutations; }
    [[nodiscard]] double false_edge_factor() const {
        return method_->scored() != nullptr ? method_->scored()->false_edge_factor : 1;
    }
    [[nodiscard]] ProblemSize size() const;
    [[nodiscard]] Problem problem(const Groups& groups) const {
        return {groups, cohort_->space, options_, prepared_.get()};
    }
    [[nodiscard]] std::vector<ScoredPair> scores(const Groups& groups) const;
    [[nodiscard]] ScoreSummary permuted_summary(std::int64_t permutation) const;
    [[nodiscard]] bool has_permutations_for_a_lone_edge() const;
    /// So that the record shows only what was used.
    void forget_unused_options();
    void resolve_permutations();
    void check_memory() const;

    const Cohort* cohort_;
    const Method* method_;
    Options options_;
    std::int64_t subsamples_ = 0;
    std::vector<std::string> notes_;
    SubsamplePlan plan_;
    std::shared_ptr<const Prepared> prepared_;

    PermutationNull null_;
    std::vector<SubsampleSupport> supports_;
    std::vector<std::vector<std::int64_t>> subsample_rankings_;
};

}  // namespace rewired
