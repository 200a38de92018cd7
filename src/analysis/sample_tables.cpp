#include "analysis/sample_tables.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <unordered_set>

#include "analysis/plotted_genes.hpp"
#include "base/text.hpp"
#include "numeric/linalg/principal_components.hpp"

namespace rewired {
namespace {

constexpr Index most_values_for_components = 2'000'000;
// As much as the report can draw.
constexpr std::size_t most_samples_drawn = 1500;
constexpr std::size_t most_values_kept = 750'000;

/// An even spread of the genes shows the same main components as all of them, in a bounded time.
Samples spread_of_genes(const Samples& values) {
    const Index count = std::min(values.cols(), std::max<Index>(200, most_values_for_components / values.rows()));
    Samples spread(values.rows(), count);
    for (Index k = 0; k < count; ++k) spread.col(k) = values.col(k * values.cols() / count);
    return spread;
}

std::vector<std::size_t> spread_of_samples(const GroupRows& groups) {
    std::vector<std::size_t> rows;
    for (const std::vector<int>& group : groups) {
        const std::size_t count = std::min(group.size(), most_samples_drawn / groups.size());
        for (std::size_t k = 0; k < count; ++k) rows.push_back(group[k * group.size() / count]);
    }
    std::ranges::sort(rows);
    return rows;
}

void add_components(const std::string& prefix, const Samples& values, Table& samples, Table& shares) {
    const auto as_numbers = [](const auto& numbers) { return Numbers(numbers.begin(), numbers.end()); };
    const PrincipalComponents components = principal_components(spread_of_genes(values), 2);
    samples.set({prefix + "pc1", as_numbers(components.scores.col(0))});
    samples.set({prefix + "pc2", as_numbers(components.scores.col(1))});
    shares.set({prefix + "variance_share", as_numbers(components.variance_shares)});
}

/// False for a column of one value, which shows nothing, and for one whose words are mostly unique, such as the names
/// or birthdays of patients, which a report that is passed on should not hold.
bool is_worth_a_colour(const Texts& cells) {
    std::set<std::string_view> values(cells.begin(), cells.end());
    values.erase("");
    const auto is_number = [](std::string_view cell) {
        double number = 0;
        const char* end = cell.data() + cell.size();
        return fast_float::from_chars(end - cell.size(), end, number).ptr == end;
    };
    const auto known = cells.size() - std::ranges::count(cells, "");
    return values.size() > 1 && (2 * values.size() <= known || std::ranges::all_of(values, is_number));
}

void add_sample_columns(const Cohort& cohort, Table& samples) {
    const Condition& condition = cohort.condition;
    for (const Column& column : cohort.sample_table.columns) {
        const bool is_wanted =
            cohort.design_columns.find(column.name) != nullptr || is_worth_a_colour(std::get<Texts>(column.values));
        if (is_wanted && column.name != condition.column) samples.set({"design:" + column.name, column.values});
    }
    for (const Column& column : cohort.technical.columns) samples.set({"technical:" + column.name, column.values});
    if (condition.is_trait()) samples.set({"design:" + condition.column, condition.trait});
}

/// A sum of genes with their weights.
using GeneSum = std::vector<std::pair<int, double>>;

/// The sum in these samples as the method saw it, less the weights of a trait. A plot shows no more than two decimals.
Numbers analysed_values(const Groups& observed, const GeneSum& sum, const std::vector<std::size_t>& rows) {
    Numbers values;
    for (const Group& group : observed.each) {
        Vector scores = Vector::Zero(group.values.rows());
        for (const auto& [gene, weight] : sum) scores += weight * group.values.col(gene).cast<double>();
        if (group.weights.size() > 0) scores.array() /= group.weights.array().sqrt();
        values.resize(std::max<std::size_t>(values.size(), 1 + std::ranges::max(group.rows)));
        for (Index row = 0; row < scores.size(); ++row) values[group.rows[row]] = std::round(100 * scores[row]) / 100;
    }
    Numbers kept;
    for (const std::size_t row : rows) kept.push_back(values[row]);
    return kept;
}

Table analysed_modules(const Sheet<ModuleGeneRow>& members, const Cohort& cohort, const Groups& observed,
                       const std::vector<std::size_t>& rows) {
    std::map<std::string, GeneSum> sums;
    for (const ModuleGeneRow& row : members.rows) {
        const auto gene = static_cast<int>(std::ranges::lower_bound(cohort.genes, row.gene) - cohort.genes.begin());
        if (row.weight != 0) sums[row.module].emplace_back(gene, row.weight);
    }
    Table table;
    for (const auto& [module, sum] : sums) table.columns.push_back({module, analysed_values(observed, sum, rows)});
    return table;
}

/// Rounds all to the last digit that is printed of the largest, so that they are saved and loaded unchanged.
Numbers to_six_digits(const Eigen::ArrayXd& values) {
    const double largest = values.isFinite().select(values.abs(), 0).maxCoeff();
    const double digits = largest > 0 ? 5 - std::floor(std::log10(largest)) : 0;
    const double up = std::pow(10.0, std::max(digits, 0.0)), down = std::pow(10.0, std::max(-digits, 0.0));
    const Eigen::ArrayXd rounded = (values * up / down).round() * down / up;
    return {rounded.begin(), rounded.end()};
}

void add_gene_values(Findings& findings, const Cohort& cohort, const Groups& observed,
                     const std::vector<std::size_t>& rows) {
    Table values, analysed;
    for (const int gene : plotted_genes(findings, cohort.genes, most_values_kept / rows.size())) {
        values.columns.push_back({cohort.genes[gene], to_six_digits(cohort.values(rows, gene).cast<double>())});
        analysed.columns.push_back({cohort.genes[gene], analysed_values(observed, {{gene, 1}}, rows)});
    }
    findings.shown["data/values"] = std::move(values);
    findings.shown["data/analysed"] = std::move(analysed);
    if (findings.modules.genes && !findings.modules.genes->rows.empty())
        findings.shown["data/analysed_modules"] = analysed_modules(*findings.modules.genes, cohort, observed, rows);
}

Table level_table(const Cohort& cohort, const GroupRows& groups) {
    Table levels{{{"gene", cohort.genes}}};
    for (std::size_t group = 0; group < groups.size(); ++group) {
        Numbers means, deviations;
        for (const auto gene : cohort.values.colwise()) {
            const Eigen::ArrayXd values = gene(groups[group]).cast<double>();
            const auto known = static_cast<double>(values.isFinite().count());
            means.push_back(values.isFinite().select(values, 0).sum() / known);
            deviations.push_back(std::sqrt(values.isFinite().select(values - means.back(), 0).square().sum() / known));
        }
        levels.set({"mean:" + cohort.condition.levels[group], std::move(means)});
        levels.set({"sd:" + cohort.condition.levels[group], std::move(deviations)});
    }
    return levels;
}

std::string choice_reason(const Options& options) {
    Texts given;
    if (!options.genes.empty()) given.emplace_back("--genes");
    if (!options.pathway.empty()) given.emplace_back("--pathway");
    if (options.ttest) given.emplace_back("--ttest");
    if (options.top_variable) given.emplace_back("--top-variable");
    if (!options.prior.empty()) given.emplace_back("--prior");
    return given.empty() ? "see the notes on the data" : "not among the genes chosen by " + examples(given);
}

Table untested_table(const Findings& findings, const Cohort& cohort) {
    std::unordered_set<std::string_view> listed;
    for (const GeneRow& row : findings.genes.rows) listed.insert(row.gene);
    for (const SilentGene& gene : cohort.silent_genes) listed.insert(gene.gene);
    const Texts& names = cohort.input_genes.get<Texts>("gene");
    const Texts& aliases = cohort.input_genes.get<Texts>("alias");
    std::map<std::string_view, std::pair<std::string_view, std::string_view>> alias_and_reason;
    const std::string not_chosen = choice_reason(findings.record.options);
    for (std::size_t row = 0; row < names.size(); ++row) {
        if (!listed.contains(names[row])) alias_and_reason[names[row]] = {aliases[row], not_chosen};
    }
    for (const auto& [reason, set_aside] : cohort.genes_set_aside) {
        for (const std::string& name : set_aside) {
            if (!listed.contains(name)) alias_and_reason[name].second = reason;
        }
    }
    Texts genes, others, reasons;
    for (const auto& [name, known] : alias_and_reason) {
        genes.emplace_back(name);
        others.emplace_back(known.first);
        reasons.emplace_back(known.second);
    }
    return {{{"gene", genes}, {"alias", others}, {"reason", reasons}}};
}

}  // namespace

void add_sample_tables(Findings& findings, const Cohort& cohort, const Groups& observed) {
    Texts groups;
    for (const int group : cohort.condition.groups) groups.push_back(cohort.condition.levels[group]);
    Table samples{{{"sample", cohort.samples}, {"group", groups}}}, shares;
    add_components("", cohort.values, samples, shares);
    if (cohort.unadjusted.size() > 0) add_components("unadjusted_", cohort.unadjusted, samples, shares);
    add_sample_columns(cohort, samples);
    const GroupRows members = cohort.condition.rows();
    const std::vector<std::size_t> rows = spread_of_samples(members);
    findings.shown["data/samples"] = samples.take(rows);
    findings.shown["data/components"] = std::move(shares);
    findings.shown["data/levels"] = level_table(cohort, members);
    findings.shown["data/untested"] = untested_table(findings, cohort);
    add_gene_values(findings, cohort, observed, rows);
}

}  // namespace rewired
