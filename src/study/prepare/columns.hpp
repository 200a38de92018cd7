#pragma once

#include <span>
#include <string>
#include <vector>

#include "study/matching/gene_choice.hpp"

namespace rewired {

inline constexpr const char* expression_layer = "expression";

/// An omics feature that acts on the gene that it is named after.
struct CisFeature {
    std::string name;
    const Layer* layer = nullptr;
    int row = 0;
};

/// Where a column of the cohort comes from.
struct ColumnSource {
    std::string name;
    std::string layer_name;
    /// Expression's platforms, or one omics layer.
    std::span<const Layer> layers;
    ChosenGene gene;
    std::vector<CisFeature> cis_features{};

    /// The layer and the row that stand for the column on a platform.
    [[nodiscard]] std::pair<const Layer&, int> on(std::size_t platform) const {
        const std::size_t k = platform < layers.size() ? platform : 0;
        return {layers[k], gene.rows[k]};
    }
};

/// Attaches each feature that is named after a gene in `columns` to that gene, and appends the others as columns.
void add_omics(const std::string& name, Layer& layer, const Measurements& expression,
               std::vector<ColumnSource>& columns, Cohort& cohort);

/// Fills in the cohort's values, pools and cis terms. Its genes, edge space and design are set.
void pool_columns(const std::vector<ColumnSource>& columns, const StudyPlan& plan, const Options& options,
                  Cohort& cohort);

}  // namespace rewired
