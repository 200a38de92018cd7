#include "results/agreement.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace rewired {
namespace {

using PairSet = std::set<std::pair<std::string, std::string>>;

constexpr std::size_t leading_pairs_compared = 100;

struct MethodPairs {
    std::string method;
    PairSet selected;
    PairSet leading;
};

MethodPairs pairs_of(std::string method, const Sheet<EdgeRow>& edges) {
    MethodPairs pairs{std::move(method)};
    for (const EdgeRow& edge : edges.rows) {
        const auto pair = std::minmax(edge.source, edge.target);
        if (edge.selected) pairs.selected.insert(pair);
        if (pairs.leading.size() < leading_pairs_compared) pairs.leading.insert(pair);
    }
    return pairs;
}

std::int64_t in_both(const PairSet& a, const PairSet& b) {
    return std::ranges::count_if(a, [&](const auto& pair) { return b.contains(pair); });
}

}  // namespace

void update_agreement(Findings& findings) {
    if (findings.other_edges.empty()) return;
    std::vector<MethodPairs> methods = {pairs_of(findings.record.options.method.front(), findings.edges)};
    for (const auto& [method, edges] : findings.other_edges) methods.push_back(pairs_of(method, edges));
    std::vector<AgreementRow>& rows = findings.agreement.emplace().rows;
    for (auto a = methods.begin(); a != methods.end(); ++a) {
        for (auto b = a + 1; b != methods.end(); ++b) {
            const std::int64_t both = in_both(a->selected, b->selected);
            const std::int64_t either = std::ssize(a->selected) + std::ssize(b->selected) - both;
            rows.push_back({.method_a = a->method,
                            .method_b = b->method,
                            .selected_a = std::ssize(a->selected),
                            .selected_b = std::ssize(b->selected),
                            .selected_both = both,
                            .jaccard = either > 0 ? static_cast<double>(both) / static_cast<double>(either) : missing,
                            .top_100_both = in_both(a->leading, b->leading)});
        }
    }
}

Findings join_methods(std::vector<Findings> each) {
    Findings findings = std::move(each.front());
    RunRecord& record = findings.record;
    for (auto other = each.begin() + 1; other != each.end(); ++other) {
        const std::string& method = other->record.options.method.front();
        findings.other_edges[method] = std::move(other->edges);
        if (other->modules.each) findings.modules = std::move(other->modules);
        if (auto path = other->shown.extract("path")) findings.shown["path_" + method] = std::move(path.mapped());
        for (const std::string& note : other->record.notes) {
            if (std::ranges::count(record.notes, note) == 0)
                record.notes.push_back(fmt::format("{}: {}", method, note));
        }
        record.other_methods.push_back(std::move(other->record));
    }
    update_agreement(findings);
    return findings;
}

}  // namespace rewired
