#include "analysis/ranking.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <tuple>

#include "base/parallel.hpp"
#include "inference/direction.hpp"
#include "inference/intervals.hpp"

namespace rewired {
namespace {

/// So many rows get directions and intervals even if they are not selected, so that another --fdr finds them ready.
constexpr std::size_t least_leading_rows = 500;

struct Row {
    const Edge* edge = nullptr;
    double score = 0;
    int source = 0;
    int target = 0;
    Direction direction = Direction::none;
    double q_value = missing;
    bool selected = false;

    void point(bool backwards, Direction why) {
        if (backwards) std::swap(source, target);
        direction = why;
    }
};

std::vector<int> alphabetical_places(const std::vector<std::string>& names) {
    std::vector<int> order(names.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](int k) -> const std::string& { return names[k]; });
    std::vector<int> places(names.size());
    for (std::size_t place = 0; place < order.size(); ++place) places[order[place]] = static_cast<int>(place);
    return places;
}

void sort_rows(std::span<Row> rows, const std::vector<int>& places) {
    const auto before = [&](const Row& a, const Row& b) {
        if (a.score != b.score) return a.score > b.score;
        return std::tie(places[a.source], places[a.target]) < std::tie(places[b.source], places[b.target]);
    };
    const std::array halves = {rows.first(rows.size() / 2), rows.subspan(rows.size() / 2)};
    parallel_for(2, [&](std::int64_t half) { std::ranges::sort(halves[half], before); });
    std::ranges::inplace_merge(rows, rows.begin() + std::ssize(halves[0]), before);
}

Row row_with_known_direction(const Edge& edge, const Method& method, const EdgeSpace& space, int genes) {
    Row row{&edge, as_printed(edge.score), edge.source, edge.target};
    if (edge.source >= genes) {
        row.point(false, Direction::given);
    } else if (space.allows(edge.source, edge.target) != space.allows(edge.target, edge.source)) {
        row.point(!space.allows(edge.source, edge.target), Direction::given);
    } else if (method.provides(Feature::ordered_pairs)) {
        row.point(false, Direction::regression);
    } else {
        row.point(edge.source > edge.target, Direction::none);
    }
    return row;
}

void select_rows(std::vector<Row>& rows, const MethodRun& run, const RunRecord& record) {
    if (record.selection != SelectionRule::fdr) {
        for (Row& row : rows) row.selected = row.edge->at_penalty;
        return;
    }
    std::vector<double> scores;
    scores.reserve(rows.size());
    for (const Row& row : rows) scores.push_back(row.score);
    const std::vector<double> q_values = run.null().edge_q_values(scores, *record.global_p_value);
    for (std::size_t k = 0; k < rows.size(); ++k) {
        rows[k].q_value = k > 0 && q_values[k] == q_values[k - 1] ? rows[k - 1].q_value : as_printed(q_values[k]);
        rows[k].selected = rows[k].q_value <= run.options().fdr;
    }
}

void infer_row_directions(std::span<Row> rows, const Cohort& cohort, const Groups& observed, const Fit& fit) {
    std::vector<Row*> open;
    std::vector<std::pair<int, int>> pairs;
    for (Row& row : rows) {
        if (row.direction != Direction::none || row.score < least_evidence) continue;
        open.push_back(&row);
        pairs.emplace_back(row.source, row.target);
    }
    const std::vector<Arrow> arrows = infer_directions(cohort, observed, fit.neighbours, pairs);
    for (std::size_t k = 0; k < open.size(); ++k) {
        if (arrows[k] != Arrow::unknown) open[k]->point(arrows[k] == Arrow::backwards, Direction::inferred);
    }
}

Sheet<EdgeRow> edge_sheet(const std::vector<Row>& rows, const std::vector<std::string>& names) {
    Sheet<EdgeRow> sheet{std::vector<EdgeRow>(rows.size())};
    parallel_blocks(std::ssize(rows), 4096, [&](Index begin, Index end) {
        for (Index k = begin; k < end; ++k) {
            const Row& row = rows[k];
            const Edge& edge = *row.edge;
            const Signs signs{edge.case_sign, edge.control_sign};
            sheet.rows[k] = {.source = names[row.source],
                             .target = names[row.target],
                             .direction = row.direction,
                             .case_value = edge.case_value,
                             .control_value = edge.control_value,
                             .difference = edge.difference,
                             .score = row.score,
                             .q_value = row.q_value,
                             .selected = row.selected,
                             .signs = signs,
                             .change = change_of(signs, edge.case_value, edge.control_value),
                             .stability = edge.stability,
                             .explanation = explanation_of(edge.account, names),
                             .in_groups = edge.in_groups};
        }
    });
    if (std::ranges::any_of(sheet.rows, [](const EdgeRow& row) { return !std::isnan(row.stability); }))
        sheet.parts.insert(with_stability);
    return sheet;
}

void add_intervals(Sheet<EdgeRow>& sheet, std::span<const Row> leading, const Cohort& cohort, const Groups& observed) {
    std::vector<Edge> edges;
    for (const Row& row : leading) edges.push_back(*row.edge);
    // The best row that is not selected marks the cut. It and those below it count as only just shown.
    const auto first_out = std::ranges::find(leading, false, &Row::selected);
    const double threshold = first_out == leading.end() ? 0 : first_out->score;
    const std::vector<EdgeIntervals> intervals = correlation_intervals(edges, cohort, observed, threshold);
    for (std::size_t k = 0; k < std::min(intervals.size(), sheet.rows.size()); ++k) {
        EdgeRow& row = sheet.rows[k];
        const auto& [cases, control, difference] = intervals[k];
        std::tie(row.case_low, row.case_high) = std::pair(cases.low, cases.high);
        std::tie(row.control_low, row.control_high) = std::pair(control.low, control.high);
        std::tie(row.difference_low, row.difference_high) = std::pair(difference.low, difference.high);
    }
    sheet.parts.insert(with_intervals);
}

}  // namespace

RankedEdges rank_edges(Fit& fit, const MethodRun& run, const Cohort& cohort, const Groups& observed,
                       const std::vector<std::string>& names, const RunRecord& record) {
    const Method& method = run.method();
    std::vector<Edge>& edges = fit.edges;
    const std::vector<int> places = alphabetical_places(names);
    std::vector<Row> rows(edges.size());
    parallel_blocks(std::ssize(edges), 4096, [&](Index begin, Index end) {
        for (Index k = begin; k < end; ++k)
            rows[k] = row_with_known_direction(edges[k], method, cohort.space, observed.genes());
    });
    sort_rows(rows, places);
    select_rows(rows, run, record);

    const std::size_t through_selected =
        rows.rend() - std::ranges::find(rows.rbegin(), rows.rend(), true, &Row::selected);
    run.add_rank_stability(edges, std::max<std::size_t>(2 * through_selected, 20));
    std::size_t leading = std::min(rows.size(), std::max(through_selected + 1, least_leading_rows));
    while (leading < rows.size() && rows[leading].score > 0 && rows[leading].score == rows[leading - 1].score)
        ++leading;
    if (!fit.neighbours.empty()) {
        infer_row_directions(std::span(rows).first(leading), cohort, observed, fit);
        sort_rows(std::span(rows).first(leading), places);
    }

    std::vector<Row> kept;
    kept.reserve(std::min<std::size_t>(rows.size(), run.options().top));
    for (const Row& row : rows) {
        if (row.selected || std::cmp_less(kept.size(), run.options().top)) kept.push_back(row);
    }
    RankedEdges ranking{edge_sheet(kept, names)};
    if (method.provides(Feature::intervals))
        add_intervals(ranking.sheet, std::span(rows).first(leading), cohort, observed);
    std::vector<bool> seen(observed.genes());
    for (const Row& row : std::span(kept).first(std::min(leading, kept.size()))) {
        for (const int gene : {row.source, row.target}) {
            if (gene >= observed.genes() || seen[gene]) continue;
            seen[gene] = true;
            ranking.leading_genes.push_back(gene);
        }
    }
    return ranking;
}

}  // namespace rewired
