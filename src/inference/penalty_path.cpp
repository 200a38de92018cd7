#include "inference/penalty_path.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "base/progress.hpp"

namespace rewired {
namespace {

/// The genes with the highest positive values, ties by name.
std::vector<int> leading_genes(const std::vector<double>& values, std::size_t most) {
    std::vector<int> genes(values.size());
    std::iota(genes.begin(), genes.end(), 0);
    std::erase_if(genes, [&](int gene) { return values[gene] <= 0; });
    std::ranges::stable_sort(genes, [&](int a, int b) { return values[a] > values[b]; });
    genes.resize(std::min(most, genes.size()));
    return genes;
}

}  // namespace

std::int64_t allowed_pairs(const Problem& problem) {
    return problem.space.pair_count(problem.groups.genes());
}

std::int64_t half_of_the_pairs(const Problem& problem) {
    // Models fit the pairs that roles forbid, but not those that a list leaves out.
    const std::int64_t genes = problem.groups.genes();
    return (problem.space.has_list() ? allowed_pairs(problem) : genes * (genes - 1) / 2) / 2;
}

PathPoint solve_point(PenalisedModel& model, const EdgeSpace& space, double penalty) {
    check_cancelled();
    PathPoint point{penalty, model.solve(penalty)};
    std::vector<PairChange>& changes = point.solution.changes;
    if (!std::ranges::all_of(changes, [](const PairChange& pair) { return std::isfinite(pair.difference); })) {
        point.solution.ending = Ending::unbounded;
    }
    if (!point.converged()) changes.clear();
    point.all_edges = point.edges();
    std::erase_if(changes, [&](const PairChange& pair) {
        return pair.difference == 0 || !space.allows_pair(pair.first, pair.second);
    });
    return point;
}

double next_penalty(double penalty, double largest, double step) {
    if (penalty < largest / 1000) return penalty / 2;
    return penalty * (penalty < largest / 10 ? std::min(step, 0.85) : step);
}

PenaltyPath::PenaltyPath(PenalisedModel& model, const Problem& problem, double least_start)
    : model_(model), problem_(problem), largest_(model.largest_penalty()) {
    record({std::max(largest_, least_start)});
}

void PenaltyPath::descend_to_penalty(double penalty) {
    while (can_descend() && last_.penalty > penalty) record(solve(std::max(std::min(next(), largest_), penalty)));
}

bool PenaltyPath::descend_to_edges(std::int64_t edges) {
    while (can_descend() && last_.edges() < edges && last_.penalty > 1e-7 * largest_) {
        PathPoint point = solve(next());
        if (point.edges() > edges) {
            point = nearest_between(std::move(point), edges);
            if (point.penalty < last_.penalty) record(std::move(point));
            return true;
        }
        record(std::move(point));
    }
    return last_.edges() >= edges;
}

/// Bisects between the last point, which has too few edges, and one that has too many.
PathPoint PenaltyPath::nearest_between(PathPoint beyond, std::int64_t edges) {
    const auto miss = [&](const PathPoint& point) { return std::abs(point.edges() - edges); };
    double high = last_.penalty, low = beyond.penalty;
    PathPoint best = last_.edges() > 0 && miss(last_) < miss(beyond) ? last_ : std::move(beyond);
    for (int halving = 0; halving < 8 && miss(best) > edges / 200; ++halving) {
        PathPoint middle = solve(std::sqrt(high * low));
        if (!middle.converged()) break;
        (middle.edges() < edges ? high : low) = middle.penalty;
        if (middle.edges() > 0 && miss(middle) < miss(best)) best = std::move(middle);
    }
    return best;
}

void PenaltyPath::extend_ranking() {
    const std::int64_t genes = problem_.groups.genes(), affordable = model_.plan().affordable_edges;
    const std::int64_t goal = last_.all_edges + std::min(3 * genes, affordable / 3);
    // With few regulators, most of the edges that enter are not ranked.
    const auto wants_more = [&] { return last_.all_edges < (last_.edges() < 20 ? std::max(goal, affordable) : goal); };
    while (can_descend() && wants_more() && last_.all_edges <= half_of_the_pairs(problem_) &&
           last_.penalty > largest_ / 100 && largest_ > 0) {
        record(solve(std::min(next(), largest_)));
    }
}

void PenaltyPath::record(PathPoint point) {
    if (!point.converged()) {
        failure_ = std::move(point);
        return;
    }
    const int genes = problem_.groups.genes();
    Row row{point.penalty, point.solution.residual, point.edges(), point.solution.iterations, std::vector<int>(genes)};
    const std::size_t first_new = entered_.size();
    double largest_new = 0;
    for (const auto& [first, second, difference] : point.solution.changes) {
        ++row.degrees[first];
        ++row.degrees[second];
        const auto [place, is_new] = position_.try_emplace(pair_key(first, second, genes), entered_.size());
        if (is_new) {
            entered_.push_back(problem_.space.allows(first, second) ? Edge{first, second} : Edge{second, first});
            largest_new = std::max(largest_new, std::abs(difference));
        }
        entered_[place->second].difference = difference;
    }
    // They entered somewhere since the last penalty; the larger one has grown, the earlier it is placed.
    for (std::size_t k = first_new; k < entered_.size(); ++k) {
        const double share = 0.99 * std::abs(entered_[k].difference) / largest_new;
        entered_[k].score = std::lerp(point.penalty, last_.penalty, share);
    }
    rows_.push_back(std::move(row));
    last_ = std::move(point);
}

std::vector<Edge> PenaltyPath::edges(const PathPoint& chosen) const {
    std::vector<Edge> edges = entered_;
    for (const auto& [first, second, difference] : chosen.solution.changes) {
        Edge& edge = edges[position_.at(pair_key(first, second, problem_.groups.genes()))];
        edge.difference = difference;
        edge.at_penalty = true;
    }
    return edges;
}

Table PenaltyPath::table(std::optional<double> chosen_penalty) const {
    Numbers penalties, residuals;
    Integers edges, iterations;
    Texts endings;
    Flags chosen;
    const auto add = [&](const Row& row, Ending ending) {
        penalties.push_back(row.penalty);
        edges.push_back(row.edges);
        residuals.push_back(row.residual);
        iterations.push_back(row.iterations);
        endings.emplace_back(ending_name(ending));
        chosen.push_back(row.penalty == chosen_penalty);
    };
    for (const Row& row : rows_) add(row, Ending::converged);
    if (failure_) {
        const PenaltySolution& solution = failure_->solution;
        add({failure_->penalty, solution.residual, 0, solution.iterations}, solution.ending);
    }
    return {{{"penalty", penalties},
             {"edges", edges},
             {"residual", residuals},
             {"iterations", iterations},
             {"ending", endings},
             {"chosen", chosen}}};
}

Table PenaltyPath::hub_table(double chosen_penalty) const {
    constexpr std::size_t hubs_of_each_kind = 10;
    std::vector<double> total(problem_.groups.genes()), at_chosen(total.size());
    for (const Row& row : rows_) {
        const double weight = 1 / std::sqrt(static_cast<double>(row.edges + 1));
        for (std::size_t gene = 0; gene < total.size(); ++gene) total[gene] += weight * row.degrees[gene];
        if (row.penalty == chosen_penalty) at_chosen.assign(row.degrees.begin(), row.degrees.end());
    }
    std::set<int> hubs;
    for (const int gene : leading_genes(total, hubs_of_each_kind)) hubs.insert(gene);
    for (const int gene : leading_genes(at_chosen, hubs_of_each_kind)) hubs.insert(gene);

    Numbers penalties;
    Integers edges, genes, degrees, ranks;
    for (const Row& row : rows_) {
        if (row.edges == 0) continue;
        for (const int hub : hubs) {
            penalties.push_back(row.penalty);
            edges.push_back(row.edges);
            genes.push_back(hub);
            degrees.push_back(row.degrees[hub]);
            ranks.push_back(1 +
                            std::ranges::count_if(row.degrees, [&](int other) { return other > row.degrees[hub]; }));
        }
    }
    return {{{"penalty", penalties}, {"edges", edges}, {"gene", genes}, {"degree", degrees}, {"rank", ranks}}};
}

}  // namespace rewired
