#include "output/report/missing_evidence.hpp"

#include <fmt/format.h>

#include <cmath>
#include <unordered_set>

#include "base/text.hpp"
#include "results/findings.hpp"

namespace rewired {

std::string missing_evidence_note(const Results& results) {
    if (!results.tables.contains("edges")) return "";
    std::unordered_set<std::string_view> unplotted;
    for (const std::string& gene : results.genes().get<Texts>("gene")) unplotted.insert(gene);
    if (const auto values = results.tables.find("data/values"); values != results.tables.end()) {
        for (const Column& column : values->second.columns) unplotted.erase(column.name);
    }
    const auto edges = sheet_of<EdgeRow>(results.edges());
    std::int64_t without_plot = 0, without_interval = 0;
    for (const EdgeRow& edge : edges.rows) {
        if (!edge.selected) continue;
        without_plot += unplotted.contains(edge.source) || unplotted.contains(edge.target) ? 1 : 0;
        without_interval += edges.parts.contains(with_intervals) && std::isnan(edge.difference_low) ? 1 : 0;
    }
    Texts gaps;
    if (without_plot > 0) gaps.push_back("no plot for " + count_of(without_plot, "selected edge"));
    if (without_interval > 0) gaps.push_back("no interval for " + count_of(without_interval, "selected edge"));
    if (gaps.empty()) return "";
    return fmt::format("The run kept the evidence of its leading edges only, so there is {}.{}", examples(gaps),
                       without_interval > 0 ? " A new run at this --fdr gives every interval." : "");
}

}  // namespace rewired
