#include "analysis/designs/retest.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>

#include "analysis/group_relations.hpp"
#include "analysis/modules/module_analysis.hpp"
#include "base/text.hpp"
#include "inference/claims.hpp"
#include "numeric/distributions.hpp"
#include "results/symbols.hpp"
#include "study/matching/names.hpp"

namespace rewired {
namespace {

/// The genes and modules of one run as weighted sums of another cohort's genes.
class Sides {
public:
    Sides(const Findings& origin, const Cohort& cohort)
        : symbols_(origin), index_(cohort.genes, cohort.aliases), cohort_(cohort) {
        if (!origin.modules.genes) return;
        for (const ModuleGeneRow& row : origin.modules.genes->rows) {
            if (row.weight != 0) members_[row.module].push_back(&row);
        }
    }

    /// Its place in `all`, or -1 if it is not measured.
    int place_of(const std::string& name, bool is_module) {
        const auto [known, is_new] = places_.try_emplace({is_module, name}, -1);
        if (!is_new) return known->second;
        std::map<int, float> weights;
        if (is_module ? add_module(name, weights) : add_gene(name, 1, weights)) {
            known->second = static_cast<int>(all.size());
            Module& side = all.emplace_back();
            for (const auto& [gene, weight] : weights) {
                side.genes.push_back(gene);
                side.weights.push_back(weight);
            }
        }
        return known->second;
    }

    [[nodiscard]] std::string why_absent(const std::string& name, bool is_module) const {
        if (is_module) return fmt::format("most of {} is not measured", name);
        const std::string& symbol = symbols_(name);
        for (const auto& [reason, genes] : cohort_.genes_set_aside) {
            if (std::ranges::count(genes, name) + std::ranges::count(genes, symbol) > 0)
                return fmt::format("{} was set aside: {}", symbol, reason);
        }
        return fmt::format("{} is not measured", symbol);
    }

    std::vector<Module> all;

private:
    /// The probes of one gene share its weight.
    bool add_gene(const std::string& name, double weight, std::map<int, float>& weights) const {
        std::vector<int> columns = index_.find(name);
        if (columns.empty()) columns = index_.find(symbols_(name));
        for (const int column : columns)
            weights[column] += static_cast<float>(weight / static_cast<double>(columns.size()));
        return !columns.empty();
    }

    bool add_module(const std::string& name, std::map<int, float>& weights) {
        double found = 0, total = 0;
        for (const ModuleGeneRow* member : members_[name]) {
            total += std::abs(member->weight);
            if (add_gene(member->gene, member->weight, weights)) found += std::abs(member->weight);
        }
        return weights.size() >= 2 && 2 * found >= total;
    }

    Symbols symbols_;
    GeneIndex index_;
    const Cohort& cohort_;
    std::map<std::string, std::vector<const ModuleGeneRow*>> members_;
    std::map<std::pair<bool, std::string>, int> places_;
};

/// Gives the claim, or else fills in the obstacle.
std::optional<Claim> claim_of(const Finding& finding, Sides& sides, std::string& obstacle) {
    const auto place_of = [&](const std::string& name, bool is_module) {
        const int place = sides.place_of(name, is_module);
        if (place < 0 && obstacle.empty()) obstacle = sides.why_absent(name, is_module);
        return place;
    };
    const bool is_coherence = finding.kind == FindingKind::module;
    const int first = place_of(finding.first, is_coherence || finding.kind == FindingKind::module_pair);
    const int second = is_coherence ? first : place_of(finding.second, finding.kind != FindingKind::edge);
    if (obstacle.empty() && !is_coherence && sides.all[first].genes == sides.all[second].genes)
        obstacle = "both are the same gene";
    if (!obstacle.empty()) return std::nullopt;
    return Claim{first, second, finding.difference > 0};
}

/// The control's place among the cohort's groups, and the case's.
std::optional<std::pair<int, int>> groups_of(const Finding& finding, const Condition& condition,
                                             std::string& obstacle) {
    if (finding.case_group.empty()) return std::pair(0, 1);
    const auto place_of = [&](const std::string& name) {
        const auto found = std::ranges::find(condition.levels, lower_case(name), lower_case);
        if (found == condition.levels.end()) obstacle = fmt::format("there is no group {}", name);
        return static_cast<int>(found - condition.levels.begin());
    };
    const std::pair places(place_of(finding.control_group), place_of(finding.case_group));
    return obstacle.empty() ? std::optional(places) : std::nullopt;
}

}  // namespace

std::vector<Finding> selected_findings(const Findings& findings) {
    std::vector<Finding> selected;
    const auto add = [&](FindingKind kind, const auto& row, const std::string& first, const std::string& second) {
        if (row.selected)
            selected.push_back({kind, first, second, row.difference, row.q_value, row.case_group, row.control_group});
    };
    for (const ModuleRow& row : rows_of(findings.modules.each)) add(FindingKind::module, row, row.module, "");
    for (const ModulePairRow& row : rows_of(findings.modules.pairs))
        add(FindingKind::module_pair, row, row.first, row.second);
    for (const ModuleGeneRow& row : rows_of(findings.modules.genes))
        add(FindingKind::gene_module, row, row.gene, row.module);
    for (const EdgeRow& row : findings.edges.rows) add(FindingKind::edge, row, row.source, row.target);
    return selected;
}

std::pair<std::string, std::string> names_for_people(const Finding& finding, const Findings& origin,
                                                     const Symbols& symbols) {
    const auto name = [&](const std::string& own, bool is_module) {
        return is_module ? module_with_genes(origin, own) : symbols(own);
    };
    return {name(finding.first, finding.kind == FindingKind::module || finding.kind == FindingKind::module_pair),
            finding.second.empty() ? "" : name(finding.second, finding.kind != FindingKind::edge)};
}

std::vector<Retest> retest(const Findings& origin, const std::vector<Finding>& findings, const Cohort& cohort,
                           const Groups& groups, std::uint64_t seed) {
    struct Batch {
        std::vector<Claim> claims;
        std::vector<Retest*> results;
    };
    std::vector<Retest> retests(findings.size());
    std::map<std::pair<int, int>, Batch> by_groups;
    Sides sides(origin, cohort);
    for (std::size_t k = 0; k < findings.size(); ++k) {
        const auto claim = claim_of(findings[k], sides, retests[k].obstacle);
        const auto compared = claim ? groups_of(findings[k], cohort.condition, retests[k].obstacle) : std::nullopt;
        if (!claim || !compared) continue;
        by_groups[*compared].claims.push_back(*claim);
        by_groups[*compared].results.push_back(&retests[k]);
    }
    const GroupRelations relations(cohort.condition);
    for (const auto& [compared, batch] : by_groups) {
        const PooledScores pooled = pool_groups({{groups.each[compared.first], groups.each[compared.second]}});
        const PermutationScheme scheme(pooled, pooled_design(cohort, pooled), seed);
        const std::vector<Verdict> verdicts = test_claims(pooled, scheme, sides.all, batch.claims);
        for (std::size_t k = 0; k < verdicts.size(); ++k) {
            auto [control, cases] = verdicts[k].values;
            if (cohort.condition.is_trait()) {
                const GroupRelations::Ends ends = relations.ends_of(verdicts[k].values);
                std::tie(control, cases) = std::pair(ends.control_value, ends.case_value);
            }
            *batch.results[k] = {cases - control, verdicts[k].p_value};
        }
    }
    return retests;
}

Numbers retest_q_values(const std::vector<Retest>& retests) {
    Numbers p_values(retests.size());
    std::ranges::transform(retests, p_values.begin(), &Retest::p_value);
    return benjamini_hochberg(p_values);
}

}  // namespace rewired
