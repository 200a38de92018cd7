#include "analysis/ranking.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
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
    const char* direction = "none";
    double q_value = missing;
    bool selected = false;

    void point(bool backwards, const char* why) {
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
        row.point(false, "given");
    } else if (space.allows(edge.source, edge.target) != space.allows(edge.target, edge.source)) {
        row.point(!space.allows(edge.source, edge.target), "given");
    } else if (method.regression) {
        row.point(false, "regression");
    } else {
        row.point(edge.source > edge.target, "none");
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

void infer_row_directions(std::span<Row> rows, const Cohort& cohort, const Problem& problem) {
    std::vector<Row*> open;
    std::vector<std::pair<int, int>> pairs;
    for (Row& row : rows) {
        if (std::string_view(row.direction) != "none" || row.score < least_evidence) continue;
        open.push_back(&row);
        pairs.emplace_back(row.source, row.target);
    }
    const std::vector<Arrow> arrows = infer_directions(cohort, problem, pairs);
    for (std::size_t k = 0; k < open.size(); ++k) {
        if (arrows[k] != Arrow::unknown) open[k]->point(arrows[k] == Arrow::backwards, "inferred");
    }
}

const char* change_of(const Edge& edge) {
    if (edge.control_sign == Sign::zero) return edge.case_sign == Sign::zero ? "none" : "gained";
    if (edge.case_sign == Sign::zero) return "lost";
    if (edge.case_sign != edge.control_sign) return "reversed";
    if (as_printed(edge.case_value) == as_printed(edge.control_value)) return "none";
    return std::abs(edge.case_value) > std::abs(edge.control_value) ? "stronger" : "weaker";
}

/// Makes the column when it is called, so that several can be made at once.
template <typename Values, typename Cell>
std::function<Column()> column_of(const char* name, const std::vector<Row>& rows, Cell cell) {
    return [name, &rows, cell] {
        Values values;
        values.reserve(rows.size());
        for (const Row& row : rows) values.emplace_back(cell(row));
        return Column{name, std::move(values)};
    };
}

Table edge_table(const std::vector<Row>& rows, const std::vector<std::string>& names) {
    const auto number = [&](const char* name, double Edge::* field) {
        return column_of<Numbers>(name, rows, [field](const Row& row) { return row.edge->*field; });
    };
    const auto signs = [](const Row& row) {
        return std::string{static_cast<char>(row.edge->case_sign), static_cast<char>(row.edge->control_sign)};
    };
    std::vector<std::function<Column()>> columns = {
        column_of<Texts>("source", rows, [&](const Row& row) { return names[row.source]; }),
        column_of<Texts>("target", rows, [&](const Row& row) { return names[row.target]; }),
        column_of<Texts>("direction", rows, [](const Row& row) { return row.direction; }),
        number("case", &Edge::case_value), number("control", &Edge::control_value),
        number("difference", &Edge::difference),
        column_of<Numbers>("score", rows, [](const Row& row) { return row.score; }),
        // No method has a p-value for one edge that holds on real data.
        column_of<Numbers>("p_value", rows, [](const Row&) { return missing; }),
        column_of<Numbers>("q_value", rows, [](const Row& row) { return row.q_value; }),
        column_of<Flags>("selected", rows, [](const Row& row) { return row.selected; }),
        column_of<Texts>("signs", rows, signs),
        column_of<Texts>("change", rows, [](const Row& row) { return change_of(*row.edge); })};
    if (std::ranges::any_of(rows, [](const Row& row) { return !std::isnan(row.edge->stability); }))
        columns.push_back(number("stability", &Edge::stability));
    Table table{std::vector<Column>(columns.size())};
    parallel_for(std::ssize(columns), [&](std::int64_t k) { table.columns[k] = columns[k](); });
    return table;
}

void add_intervals(Table& table, std::span<const Row> leading, const Cohort& cohort, const Groups& observed) {
    std::vector<Edge> edges;
    for (const Row& row : leading) edges.push_back(*row.edge);
    // The best row that is not selected marks the cut. It and those below it count as only just shown.
    const auto first_out = std::ranges::find(leading, false, &Row::selected);
    const double threshold = first_out == leading.end() ? 0 : first_out->score;
    for (Column& column : correlation_intervals(edges, cohort, observed, threshold).columns) {
        std::get<Numbers>(column.values).resize(table.rows(), missing);
        table.set(std::move(column));
    }
}

}  // namespace

double as_printed(double value) {
    if (!std::isnormal(value)) return value;
    const double scale = std::pow(10.0, 5 - std::floor(std::log10(std::abs(value))));
    return std::isfinite(scale) ? std::round(value * scale) / scale : value;
}

RankedEdges rank_edges(std::vector<Edge> edges, const MethodRun& run, const Cohort& cohort, const Groups& observed,
                       const std::vector<std::string>& names, const RunRecord& record) {
    const Method& method = run.method();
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
    if (method.direct) {
        infer_row_directions(std::span(rows).first(leading), cohort, {observed, cohort.space, run.options()});
        sort_rows(std::span(rows).first(leading), places);
    }

    std::vector<Row> kept;
    kept.reserve(std::min<std::size_t>(rows.size(), run.options().top));
    for (const Row& row : rows) {
        if (row.selected || std::cmp_less(kept.size(), run.options().top)) kept.push_back(row);
    }
    RankedEdges ranking{edge_table(kept, names)};
    if (method.z_scores && !method.regression)
        add_intervals(ranking.table, std::span(rows).first(leading), cohort, observed);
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
