#pragma once

#include <span>
#include <string>
#include <vector>

#include "study/cohort.hpp"
#include "study/matching/gene_choice.hpp"

namespace rewired {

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

/// Applies the plan to the columns of so many platforms. `space` says which sources may interact with a gene's own
/// features.
Pools pool_columns(const std::vector<ColumnSource>& columns, std::size_t platforms, const Setting& setting,
                   const Plan& plan, const EdgeSpace& space);

Portrait portray_columns(const std::vector<ColumnSource>& columns, const Layer& expression, const Setting& setting);

}  // namespace rewired
