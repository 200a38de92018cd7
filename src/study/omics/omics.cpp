#include <algorithm>
#include <map>
#include <set>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "study/matching/names.hpp"
#include "study/matching/set_aside.hpp"
#include "study/prepare/columns.hpp"

namespace rewired {
namespace {

/// A protein follows from its gene's transcript, so to adjust the gene for it would remove the gene's own signal.
bool holds_proteins(const std::string& layer_name) {
    const std::string name = lower_case(layer_name);
    return std::ranges::any_of(std::array{"prot", "phospho", "rppa", "antibod", "adt"},
                               [&](const char* word) { return name.find(word) != std::string::npos; });
}

struct FeatureKinds {
    /// Each feature with the column that it acts on.
    std::vector<std::pair<int, int>> cis;
    std::vector<ChosenGene> others;
    std::int64_t of_unused_genes = 0;
};

FeatureKinds sort_features(const Measurements& features, const Measurements& expression,
                           const std::vector<ColumnSource>& columns, bool proteins) {
    std::map<int, int> column_of_gene;
    for (int column = 0; column < columns.size(); ++column) {
        if (columns[column].layer_name == expression_layer) column_of_gene[columns[column].gene.rows[0]] = column;
    }
    const GeneIndex index(expression.genes(), expression.aliases());
    FeatureKinds kinds;
    for (int feature = 0; feature < features.gene_count(); ++feature) {
        std::vector<int> genes = index.find(features.genes()[feature]);
        if (genes.empty() && !features.aliases().empty()) genes = index.find(features.aliases()[feature]);
        if (genes.empty() || proteins) {
            kinds.others.push_back({{feature}});
        } else if (const auto used = column_of_gene.find(genes[0]); used != column_of_gene.end()) {
            kinds.cis.emplace_back(feature, used->second);
        } else {
            ++kinds.of_unused_genes;
        }
    }
    // In a layer with a row for each gene, the rows left over are genes too.
    if (features.gene_count() >= 100 && 2 * kinds.others.size() < features.gene_count()) {
        kinds.of_unused_genes += std::ssize(kinds.others);
        kinds.others.clear();
    }
    return kinds;
}

}  // namespace

void add_omics(const std::string& name, Layer& layer, const Measurements& expression,
               std::vector<ColumnSource>& columns, Cohort& cohort) {
    const Measurements& features = layer.measurements();
    const std::string prefix = name + ":";
    FeatureKinds kinds = sort_features(features, expression, columns, holds_proteins(name));
    std::vector<int> used;
    std::vector<std::string> unusable;
    for (const auto& [feature, column] : kinds.cis) {
        const Flaw flaw = layer.summarise(feature).flaw;
        if (flaw == Flaw::constant || flaw == Flaw::mostly_missing) {
            unusable.push_back(prefix + features.genes()[feature]);
            continue;
        }
        columns[column].cis_features.push_back({prefix + features.genes()[feature], &layer, feature});
        used.push_back(feature);
    }
    set_aside(cohort.genes_set_aside, "a gene's own feature that is constant or mostly missing", unusable);
    const auto acting_in_cis = std::ssize(used);

    screen_genes(kinds.others, {&layer, 1}, prefix, cohort);
    std::set<std::string> taken(expression.genes().begin(), expression.genes().end());
    for (const ColumnSource& column : columns) taken.insert(column.name);
    for (ChosenGene& feature : kinds.others) {
        const std::string& own = features.genes()[feature.rows[0]];
        used.push_back(feature.rows[0]);
        columns.push_back({taken.contains(own) ? prefix + own : own, name, {&layer, 1}, std::move(feature)});
    }
    if (used.empty()) {
        refuse(
            "none of the features of {} can be used: they are constant, mostly missing, or named after genes that are "
            "not in the analysis. Choose other genes, or leave out --omics {}",
            features.origin(), name);
    }
    layer.focus_on(used, cohort.notes);
    cohort.notes.push_back(
        fmt::format("Of the features of '{}', {} are candidate regulators, {} act on the gene that they are named "
                    "after, and {} were not used.",
                    name, kinds.others.size(), acting_in_cis, features.gene_count() - std::ssize(used)));
}

}  // namespace rewired
