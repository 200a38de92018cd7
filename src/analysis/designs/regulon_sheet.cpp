#include "analysis/designs/regulon_sheet.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "analysis/group_relations.hpp"
#include "analysis/modules/module_analysis.hpp"
#include "methods/consensus/background.hpp"
#include "methods/consensus/hidden_causes.hpp"
#include "numeric/distributions.hpp"

namespace rewired {

RegulonChanges analyse_regulons(const Cohort& cohort, const Groups& observed, const Options& options) {
    std::vector<KnownEdge> edges;
    std::ranges::copy_if(cohort.space.listed(), std::back_inserter(edges),
                         [&](const KnownEdge& edge) { return !cohort.space.same_locus(edge.source, edge.target); });
    const auto scaled = [](const Groups& groups) { return ScaledGroups{pool_groups(groups), spreads_of(groups)}; };
    const ScaledGroups groups = scaled(observed);
    const Samples causes = consensus::Background({observed, EdgeSpace(), options}).causes;
    return test_regulons(groups, causes.cols() == 0 ? groups : scaled(consensus::without_causes(observed, causes)),
                         PermutationScheme(groups.pooled, pooled_design(cohort, groups.pooled), options.seed), edges);
}

Sheet<RegulonRow> regulon_sheet(const RegulonChanges& changes, const Cohort& cohort, const Groups& observed,
                                const RunRecord& record) {
    Numbers p_values(changes.each.size());
    std::ranges::transform(changes.each, p_values.begin(), &RegulonChange::p_value);
    const Numbers q_values = benjamini_hochberg(p_values);
    const GroupRelations relations(cohort.condition);
    auto sheet = relations.sheet<RegulonRow>();
    for (const RegulonChange& change : changes.each) {
        const double q_value = q_values[sheet.rows.size()];
        RegulonRow row{
            .regulator = cohort.genes[change.regulator],
            .targets = change.targets,
            .p_value = as_printed(change.p_value),
            .q_value = std::isnan(q_value) ? missing : as_printed(std::max(q_value, record.global_p_value.value_or(0))),
            .score = as_printed(change.score)};
        row.selected = row.q_value <= record.options.fdr;
        // Targets go together, so their mean is less exact than their number suggests.
        Numbers least;
        for (const Group& group : observed.each)
            least.push_back(critical_correlation(0.05, group.effective() * std::sqrt(change.targets)));
        relations.fill(row, change.in_groups, least);
        sheet.rows.push_back(std::move(row));
    }
    std::ranges::stable_sort(sheet.rows, {}, [](const RegulonRow& row) {
        return std::pair(std::fmin(row.p_value, 2), -std::fmax(row.score, 0));
    });
    return sheet;
}

}  // namespace rewired
