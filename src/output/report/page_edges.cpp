#include "output/report/page_edges.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <unordered_map>

#include "output/report/page_table.hpp"

namespace rewired {
namespace {

/// As many as the network draws at once.
constexpr std::size_t leading_selected_of_a_kind = 1000;
constexpr std::size_t leading_others_of_a_kind = 200;
constexpr std::size_t unselected_edges_of_a_gene = 3;

/// What the page groups edges by: their standing, and then their change or the first word of their explanation.
class EdgeKinds {
public:
    using Kind = std::pair<std::string_view, std::string_view>;

    explicit EdgeKinds(const Table& edges)
        : selected_(edges.get<Flags>("selected")),
          changes_(edges.get<Texts>("change")),
          explanations_(edges.find("explanation") != nullptr ? &edges.get<Texts>("explanation") : nullptr) {}

    [[nodiscard]] Kind of(std::size_t row) const {
        if (selected_[row]) return {"selected", changes_[row]};
        const std::string_view why = explanations_ != nullptr ? (*explanations_)[row] : std::string_view();
        if (why.empty() || why == "NA") return {"candidate", changes_[row]};
        return {"explained", why.substr(0, why.find(' '))};
    }

private:
    const Flags& selected_;
    const Texts& changes_;
    const Texts* explanations_;
};

PageTurns edge_turns(const Table& edges) {
    const EdgeKinds kinds(edges);
    const Texts& sources = edges.get<Texts>("source");
    const Texts& targets = edges.get<Texts>("target");
    std::map<EdgeKinds::Kind, std::size_t> of_kind;
    std::map<std::string_view, std::unordered_map<std::string_view, std::size_t>> of_gene;
    PageTurns turns;
    for (std::size_t row = 0; row < edges.rows(); ++row) {
        const EdgeKinds::Kind kind = kinds.of(row);
        const bool selected = kind.first == "selected";
        auto& seen = of_gene[kind.first];
        const std::size_t place = 1 + std::min(seen[sources[row]]++, seen[targets[row]]++);
        if (of_kind[kind]++ < (selected ? leading_selected_of_a_kind : leading_others_of_a_kind)) {
            turns.emplace_back(0, row);
        } else if (selected || place <= unselected_edges_of_a_gene) {
            turns.emplace_back(selected ? place : edges.rows() + place, row);
        }
    }
    return turns;
}

/// The q-value at a geometric series of ranks, which is all that a logarithmic axis shows.
void write_fdr_curve(PageJson& json, Numbers q_values) {
    std::erase_if(q_values, [](double q) { return std::isnan(q); });
    std::ranges::sort(q_values);
    json.open('[');
    for (std::int64_t rank = 1; rank <= std::ssize(q_values); rank += 1 + rank / 100) {
        json.open('[');
        json.value(rank);
        json.value(q_values[rank - 1]);
        json.close(']');
    }
    json.close(']');
}

}  // namespace

void write_page_edges(PageJson& json, const Table& edges, std::size_t bytes) {
    write_page_table(json, "edges", edges, bytes, edge_turns(edges));
}

void write_edge_totals(PageJson& json, const Table& edges) {
    const EdgeKinds kinds(edges);
    PageCounts counts;
    for (std::size_t row = 0; row < edges.rows(); ++row) {
        const auto [standing, kind] = kinds.of(row);
        ++counts[standing][kind];
    }
    write_page_counts(json.key("edgeCounts"), counts);
    write_fdr_curve(json.key("fdrCurve"), edges.get<Numbers>("q_value"));
}

}  // namespace rewired
