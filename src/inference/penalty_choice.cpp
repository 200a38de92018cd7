#include "inference/penalty_choice.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "inference/penalty_path.hpp"
#include "inference/stability.hpp"

namespace rewired {
namespace {

std::string why_the_path_ended(const PenaltyPath& path) {
    if (!path.failure()) {
        return path.last().all_edges > most_path_edges
                   ? fmt::format("The path ends at penalty {:.4g}, where it passes the limit of {}.",
                                 path.last().penalty, count_of(most_path_edges, "edge"))
                   : fmt::format("The path ends at penalty {:.4g}, where no more edges enter.", path.last().penalty);
    }
    const auto& [penalty, solution, all_edges] = *path.failure();
    switch (solution.ending) {
        case Ending::unbounded:
        case Ending::infeasible:
            return fmt::format(
                "At penalty {:.4g} the problem is {}: it has no solution, since a correlation matrix is singular "
                "or indefinite. The path above that penalty is kept; a larger --shrinkage lets it go on.",
                penalty, ending_name(solution.ending));
        case Ending::too_dense:
            return fmt::format(
                "At penalty {:.4g} the network is too dense for this solver. The path above that penalty is kept.",
                penalty);
        default:
            return fmt::format(
                "At penalty {:.4g} the solver did not converge in {} (residual {:.2g}). The path above that "
                "penalty is kept; a larger --iterations or --shrinkage lets it go on.",
                penalty, count_of(solution.iterations, "iteration"), solution.residual);
    }
}

/// Follows the path to this penalty, and selects nothing if it ends sooner.
void choose_penalty(PenaltyPath& path, double penalty, Fit& fit) {
    path.descend_to_penalty(penalty);
    if (path.last().penalty <= penalty) {
        fit.penalty = path.last().penalty;
        return;
    }
    fit.converged = false;
    fit.notes.push_back(
        fmt::format("{} Penalty {:.4g} was not reached, so no edge is selected.", why_the_path_ended(path), penalty));
}

void choose_by_edges(PenaltyPath& path, const Problem& problem, Fit& fit) {
    const std::int64_t asked = *problem.options.edges, pairs = allowed_pairs(problem);
    const std::int64_t wanted = std::min(asked, pairs);
    if (asked > pairs)
        fit.notes.push_back(fmt::format("--edges is {}, but the genes form only {}.", asked, count_of(pairs, "pair")));
    const bool reached = path.descend_to_edges(wanted);
    fit.penalty = path.last().penalty;
    if (reached) return;
    fit.converged = !path.failure();
    fit.notes.push_back(fmt::format("{} The selection has {} in place of {}.", why_the_path_ended(path),
                                    count_of(path.last().edges(), "edge"), wanted));
}

/// Returns the position among `penalties` at which stabilities are reported.
int choose_by_stability(PenaltyPath& path, const Problem& problem, const SubsamplePlan& plan,
                        const std::vector<SubsampleSupport>& subsamples, Fit& fit) {
    const std::vector<double>& penalties = plan.penalties;
    const StabilityCurve curve = stability_curve(subsamples, allowed_pairs(problem));
    const int solved = static_cast<int>(curve.edges.size());
    fit.tables["data/instability"] = {{{"penalty", Numbers(penalties.begin(), penalties.begin() + solved)},
                                       {"edges", curve.edges},
                                       {"instability", curve.instability}}};
    const auto failed = std::ranges::count_if(subsamples, [&](const SubsampleSupport& subsample) {
        return subsample.failed && subsample.penalties_solved == solved;
    });
    if (failed > 0) {
        fit.notes.push_back(fmt::format(
            "The solver did not converge at penalty {:.4g} on {}, so only larger penalties could be chosen.",
            penalties[solved], count_of(failed, "subsample")));
    }
    const std::optional<int> position = stable_penalty(curve);
    if (!position) {
        fit.notes.emplace_back(
            "At no penalty do the subsamples agree on the edges, so none is selected. The table still ranks them.");
        return 0;
    }
    if (*position + 1 == solved && failed == 0 && !(plan.past_hope && solved == std::ssize(penalties))) {
        fit.notes.emplace_back(
            "The subsamples still agree at the least penalty that they tried, so more edges may be stable. --edges "
            "goes further.");
    }
    choose_penalty(path, penalties[*position], fit);
    return *position;
}

void unselect_below(double least_difference, Fit& fit) {
    const std::int64_t stable = std::ranges::count_if(fit.edges, &Edge::at_penalty);
    for (Edge& edge : fit.edges) edge.at_penalty = edge.at_penalty && std::abs(edge.difference) >= least_difference;
    const std::int64_t kept = std::ranges::count_if(fit.edges, &Edge::at_penalty);
    if (kept == stable) return;
    fit.notes.push_back(
        fmt::format("The subsamples agree on {}, but permuted labels give such differences as well, so {} selected.",
                    count_of(stable, "edge"), kept == 0 ? "none is" : fmt::format("only the largest {} are", kept)));
}

void add_stabilities(Fit& fit, const std::vector<SubsampleSupport>& subsamples, int position, int genes) {
    const auto solved = std::ranges::count_if(
        subsamples, [&](const SubsampleSupport& subsample) { return subsample.penalties_solved > position; });
    if (solved < std::ssize(subsamples) && std::ranges::any_of(fit.edges, &Edge::at_penalty)) {
        fit.notes.push_back(fmt::format("Only {} of {} reached the penalty, and the stabilities count those alone.",
                                        solved, count_of(std::ssize(subsamples), "subsample")));
    }
    if (solved == 0) return;
    auto times = times_present(subsamples, position);
    for (Edge& edge : fit.edges) {
        edge.stability = times[pair_key(edge.source, edge.target, genes)] / static_cast<double>(solved);
    }
}

}  // namespace

Fit fit_penalised(const Method& method, const Problem& problem, const SubsamplePlan& plan,
                  const std::vector<SubsampleSupport>& subsamples, const PermutedGroups& permuted) {
    const Options& options = problem.options;
    const std::unique_ptr<PenalisedModel> model = method.penalised()->model(problem);
    PenaltyPath path(*model, problem, options.lambda.value_or(0));
    Fit fit;
    int position = 0;
    if (options.lambda) {
        choose_penalty(path, *options.lambda, fit);
    } else if (options.edges) {
        choose_by_edges(path, problem, fit);
    } else {
        position = choose_by_stability(path, problem, plan, subsamples, fit);
    }
    const PathPoint chosen = fit.penalty ? path.last() : PathPoint{path.last().penalty};

    if (!path.failure()) {
        path.extend_ranking();
        if (path.failure()) fit.notes.push_back(why_the_path_ended(path));
    }
    fit.edges = path.edges(chosen);
    if (!options.lambda && !options.edges && chosen.edges() > 0)
        unselect_below(least_unpermuted_difference(method, problem, chosen, permuted), fit);
    if (!subsamples.empty()) add_stabilities(fit, subsamples, position, problem.groups.genes());
    fit.tables["path"] = path.table(fit.penalty);
    fit.tables["data/hub_path"] = path.hub_table(chosen.penalty);
    if (model->plan().describes_last_solution && chosen.penalty > 0 &&
        !solve_point(*model, problem.space, chosen.penalty).converged()) {
        fit.converged = false;
        fit.notes.push_back(fmt::format(
            "The solver did not converge on returning to penalty {:.4g}, so no edge is selected.", chosen.penalty));
        for (Edge& edge : fit.edges) edge.at_penalty = false;
    }
    model->describe(fit);
    return fit;
}

}  // namespace rewired
