#include "study/omics/omics.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "study/matching/names.hpp"

namespace rewired {
namespace {

constexpr int rows_of_a_gene_layer = 100;

/// Layers of exactly these names need no stated role.
constexpr std::array protein_layers = {
    "prot",    "protein",        "proteins",        "proteome",        "proteomics",
    "phospho", "phosphoprotein", "phosphoproteins", "phosphoproteome", "phosphoproteomics",
    "rppa",    "antibod",        "antibody",        "antibodies",      "adt"};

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
    if (features.gene_count() >= rows_of_a_gene_layer && 2 * kinds.others.size() < features.gene_count()) {
        kinds.of_unused_genes += std::ssize(kinds.others);
        kinds.others.clear();
    }
    return kinds;
}

}  // namespace

OmicsRole omics_role(const std::string& given) {
    const std::size_t colon = given.rfind(':');
    if (colon == std::string::npos) return {given, std::ranges::count(protein_layers, lower_case(given)) == 0};
    const std::string name = given.substr(0, colon), role = lower_case(given.substr(colon + 1));
    if (name.empty() || (role != "cis" && role != "source")) {
        refuse(
            "--omics names the layer '{}', but only a role may follow a name and a colon: cis for what acts on the "
            "gene that it is named after, such as copy number, or source for what follows from it, such as its protein",
            given);
    }
    return {name, role == "cis"};
}

void add_omics(const OmicsRole& role, Layer& layer, const Measurements& expression, std::vector<ColumnSource>& columns,
               Remarks& remarks) {
    const Measurements& features = layer.measurements();
    const std::string& name = role.name;
    const std::string prefix = name + ":";
    FeatureKinds kinds = sort_features(features, expression, columns, !role.acts_on_own_gene);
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
    set_aside(remarks.genes_set_aside, "a gene's own feature that is constant or mostly missing", unusable);
    const auto acting_in_cis = std::ssize(used);

    screen_genes(kinds.others, {&layer, 1}, prefix, remarks);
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
    layer.focus_on(used);
    remarks.notes.push_back(
        fmt::format("Of the features of '{}', {} are candidate regulators, {} act on the gene that they are named "
                    "after, and {} were not used.",
                    name, kinds.others.size(), acting_in_cis, features.gene_count() - std::ssize(used)));
    if (acting_in_cis > 0) {
        remarks.notes.back() +=
            fmt::format(" If they follow from their genes, as proteins do, name the layer {}:source.", name);
    }
}

}  // namespace rewired
