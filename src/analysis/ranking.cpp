#include "analysis/ranking.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <tuple>

#include "base/parallel.hpp"
#include "inference/intervals.hpp"

namespace rewired {
namespace {

/// So many rows, and all up to this q-value, get intervals even if they are not selected, for another --fdr.
constexpr std::size_t least_leading_rows = 500;
constexpr double most_leading_q_value = 0.25;

struct Row {
    const Edge* edge = nullptr;
    double score = 0;
    int source = 0;
    int target = 0;
    Direction direction = Direction::none;
    double q_value = missing;
    bool selected = false;

    [[nodiscard]] bool is_explained() const { return edge->account.cause != Cause::none; }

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
        for (Row& row : rows) row.selected = row.edge->at_penalty && !row.is_explained();
        return;
    }
    std::vector<double> scores, doubts;
    for (const Row& row : rows) {
        if (row.is_explained()) continue;
        scores.push_back(row.score);
        doubts.push_back(row.edge->doubt);
    }
    const std::vector<double> q_values = run.null().edge_q_values(scores, *record.global_p_value, doubts);
    std::size_t next = 0;
    double printed = 1;
    for (Row& row : rows) {
        row.q_value = 1;
        if (row.is_explained()) continue;
        if (next == 0 || q_values[next] != q_values[next - 1]) printed = as_printed(q_values[next]);
        ++next;
        row.q_value = printed;
        row.selected = row.q_value <= run.options().fdr;
    }
}

void point_selected_rows(std::span<Row> rows) {
    for (Row& row : rows) {
        if (!row.selected || row.direction != Direction::none || row.edge->arrow == Arrow::unknown) continue;
        row.point((row.edge->arrow == Arrow::forwards) != (row.source == row.edge->source), Direction::inferred);
    }
}

/// The selected rows, and the best others up to `top`. Explained changes count before the pairs without evidence.
std::vector<Row> rows_to_keep(const std::vector<Row>& rows, std::int64_t top) {
    const auto is_tail = [](const Row& row) { return row.score < least_evidence && !row.is_explained(); };
    std::int64_t room_for_tail = top - (std::ssize(rows) - std::ranges::count_if(rows, is_tail));
    std::vector<Row> kept;
    kept.reserve(std::min<std::size_t>(rows.size(), top));
    for (const Row& row : rows) {
        if (row.selected || (is_tail(row) ? room_for_tail-- > 0 : std::ssize(kept) < top)) kept.push_back(row);
    }
    return kept;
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

void name_groups(Sheet<EdgeRow>& sheet, const Condition& condition) {
    sheet.parts.insert(with_groups);
    sheet.groups = condition.levels;
    for (EdgeRow& row : sheet.rows) {
        const auto [low, high] = std::ranges::minmax_element(row.in_groups);
        row.case_group = condition.levels[high - row.in_groups.begin()];
        row.control_group = condition.levels[low - row.in_groups.begin()];
    }
}

/// `threshold` is the score of the best row that is not selected. It and those below it count as only just shown.
void add_intervals(Sheet<EdgeRow>& sheet, std::span<const Row> leading, double threshold, const Cohort& cohort,
                   const Groups& observed) {
    std::vector<Edge> edges;
    for (const Row& row : leading) edges.push_back(*row.edge);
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

Sheet<EdgeRow> rank_edges(Fit& fit, const MethodRun& run, const Cohort& cohort, const Groups& observed,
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
    for (std::size_t k = leading; k < rows.size(); ++k) {
        if (rows[k].q_value <= most_leading_q_value) leading = k + 1;
    }
    point_selected_rows(std::span(rows).first(leading));
    sort_rows(std::span(rows).first(leading), places);

    const std::vector<Row> kept = rows_to_keep(rows, run.options().top);
    Sheet<EdgeRow> sheet = edge_sheet(kept, names);
    if (method.provides(Feature::explanations) || std::ranges::any_of(kept, &Row::is_explained))
        sheet.parts.insert(with_explanations);
    if (cohort.condition.count() > 2) name_groups(sheet, cohort.condition);
    if (method.provides(Feature::intervals) && cohort.condition.count() == 2) {
        const auto shown = std::span(kept).first(std::min(leading, kept.size()));
        const auto first_out =
            std::ranges::find_if(rows, [](const Row& row) { return !row.selected && !row.is_explained(); });
        add_intervals(sheet, shown, first_out == rows.end() ? 0 : first_out->score, cohort, observed);
    }
    return sheet;
}

}  // namespace rewired
