#include "inference/subsample_walk.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "base/parallel.hpp"
#include "inference/stability.hpp"

namespace rewired {
namespace {

double subsample_step(const PenalisedModel& model) {
    return std::min(model.plan().step, 0.94);
}

std::int64_t most_subsample_edges(const PenalisedModel& model, const Problem& problem) {
    if (problem.options.lambda || problem.options.edges) return most_path_edges;
    return std::min(
        {std::int64_t{3} * problem.groups.genes(), half_of_the_pairs(problem) + 1, model.plan().affordable_edges});
}

std::vector<double> falling_penalties(const PenalisedModel& model) {
    constexpr std::size_t bits_in_support = 64;
    const double largest = model.largest_penalty(), step = subsample_step(model);
    std::vector<double> penalties;
    for (double penalty = largest * step; penalty > largest / 50 && penalties.size() < bits_in_support;
         penalty *= step) {
        penalties.push_back(penalty);
    }
    return penalties;
}

/// The least penalties cost the most by far, and mostly add noise. Two subsamples that go in step show where that
/// begins, and the rest are spared it.
void cut_by_pilots(SubsamplePlan& plan, const Method& method, const Problem& problem,
                   const std::array<Groups, 2>& halves) {
    std::array<std::optional<SubsampleWalk>, 2> walks;
    const auto start = [&](std::int64_t k) -> SubsampleWalk& {
        if (!walks[k]) walks[k].emplace(method, Problem{halves[k], problem.space, problem.options});
        return *walks[k];
    };
    plan.pilots.resize(2);
    for (std::size_t next = 0; next < plan.penalties.size(); ++next) {
        std::array<bool, 2> arrived{};
        parallel_for(2, [&](std::int64_t k) {
            arrived[k] = start(k).descend_to(plan.penalties[next]);
            plan.pilots[k] = start(k).support();
        });
        if (!arrived[0] || !arrived[1]) {
            // A failure is reported with its penalty.
            plan.penalties.resize(plan.pilots[0].failed || plan.pilots[1].failed ? next + 1 : next);
        } else if (is_past_hope(stability_curve(plan.pilots, allowed_pairs(problem)),
                                static_cast<double>(start(0).most_edges()))) {
            plan.penalties.resize(next);
            plan.past_hope = true;
        }
    }
}

}  // namespace

SubsampleWalk::SubsampleWalk(const Method& method, const Problem& subsample)
    : problem_(subsample),
      model_(method.penalised()->model(problem_)),
      most_edges_(most_subsample_edges(*model_, problem_)),
      largest_(model_->largest_penalty()),
      point_{largest_} {}

bool SubsampleWalk::descend_to(double penalty) {
    // Its own path may start well above the first penalty.
    do {
        if (point_.all_edges > most_edges_) return false;
        const double next = next_penalty(point_.penalty, largest_, subsample_step(*model_));
        point_ = solve_point(*model_, problem_.space, next > 1.01 * penalty ? next : penalty);
        if (!point_.converged()) return false;
    } while (point_.penalty > penalty);
    for (const PairChange& pair : point_.solution.changes) {
        present_[pair_key(pair.first, pair.second, problem_.groups.genes())] |= std::uint64_t{1} << solved_;
    }
    ++solved_;
    return true;
}

SubsampleSupport SubsampleWalk::support() const {
    SubsampleSupport support{.penalties_solved = solved_, .failed = !point_.converged()};
    for (const auto& [pair, bits] : present_) {
        support.pairs.push_back(pair);
        support.present.push_back(bits);
    }
    return support;
}

SubsampleSupport fit_subsample(const Method& method, const Problem& subsample, const std::vector<double>& penalties) {
    if (penalties.empty()) return {};
    SubsampleWalk walk(method, subsample);
    for (const double penalty : penalties) {
        if (!walk.descend_to(penalty)) break;
    }
    return walk.support();
}

SubsamplePlan plan_subsamples(const Method& method, const Problem& problem,
                              const std::function<Groups(int)>& subsample) {
    const Options& options = problem.options;
    if (options.lambda) return {{*options.lambda}};
    std::unique_ptr<PenalisedModel> model = method.penalised()->model(problem);
    if (options.edges) {
        PenaltyPath path(*model, problem);
        path.descend_to_edges(std::min(*options.edges, allowed_pairs(problem)));
        return {path.last().penalty > 0 ? std::vector{path.last().penalty} : std::vector<double>{}};
    }
    SubsamplePlan plan{falling_penalties(*model)};
    model.reset();
    if (options.subsamples > 2) cut_by_pilots(plan, method, problem, {subsample(0), subsample(1)});
    return plan;
}

}  // namespace rewired
