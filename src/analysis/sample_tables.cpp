#include "analysis/sample_tables.hpp"

#include <algorithm>

#include "numeric/linalg/principal_components.hpp"

namespace rewired {
namespace {

constexpr Index most_values_for_components = 2'000'000;
// As much as the report can draw.
constexpr std::size_t most_samples_of_a_group = 750;
constexpr std::size_t most_values_kept = 700'000;

/// An even spread of the genes shows the same main components as all of them, in a bounded time.
Samples spread_of_genes(const Samples& values) {
    const Index count = std::min(values.cols(), std::max<Index>(200, most_values_for_components / values.rows()));
    Samples spread(values.rows(), count);
    for (Index k = 0; k < count; ++k) spread.col(k) = values.col(k * values.cols() / count);
    return spread;
}

template <typename Values>
Numbers as_numbers(const Values& values) {
    return {values.data(), values.data() + values.size()};
}

std::vector<std::size_t> spread_of_samples(const Cohort& cohort) {
    std::vector<std::size_t> rows;
    for (const std::vector<int>& group : cohort.condition.rows()) {
        const std::size_t count = std::min(group.size(), most_samples_of_a_group);
        for (std::size_t k = 0; k < count; ++k) rows.push_back(group[k * group.size() / count]);
    }
    std::ranges::sort(rows);
    return rows;
}

}  // namespace

void add_sample_tables(Findings& findings, const Cohort& cohort, const std::vector<int>& leading_genes) {
    const PrincipalComponents components = principal_components(spread_of_genes(cohort.values), 2);
    Texts groups;
    for (const int group : cohort.condition.groups) groups.push_back(cohort.condition.levels[group]);
    Table samples{{{"sample", cohort.samples},
                   {"group", groups},
                   {"pc1", as_numbers(components.scores.col(0))},
                   {"pc2", as_numbers(components.scores.col(1))}}};
    for (const Column& column : cohort.design_columns.columns) samples.set({"design:" + column.name, column.values});
    const std::vector<std::size_t> rows = spread_of_samples(cohort);
    findings.shown["data/samples"] = samples.take(rows);
    findings.shown["data/components"] = {{{"variance_share", as_numbers(components.variance_shares)}}};

    Table values;
    for (const int gene : leading_genes) {
        if (values.columns.size() * rows.size() > most_values_kept) break;
        Numbers of_gene;
        for (const std::size_t row : rows) of_gene.push_back(cohort.values(row, gene));
        values.columns.push_back({cohort.genes[gene], std::move(of_gene)});
    }
    if (!values.columns.empty()) findings.shown["data/values"] = std::move(values);
}

}  // namespace rewired
