#pragma once

#include <optional>
#include <string>
#include <vector>

#include "study/prepare/depth.hpp"
#include "study/prepare/level_test.hpp"
#include "study/prepare/measurements.hpp"
#include "study/prepare/missing_cells.hpp"

namespace rewired {

/// Why a gene cannot be tested.
enum class Flaw { none, mostly_missing, constant, constant_in_one_group, rare };

struct GeneSummary {
    Flaw flaw = Flaw::none;
    LevelChange change{};
    /// The log of the standard deviation over both groups.
    double log_spread = 0;
    /// Of the difference, over all the genes that were tested with it.
    double q_value = missing;
};

/// One matrix of the study under its design: expression, a further platform, or other omics.
class Layer {
public:
    /// `measurements` already use the samples of the analysis.
    Layer(const Measurements& measurements, const StudyPlan& plan, bool normal_scores);

    [[nodiscard]] const Measurements& measurements() const { return measurements_; }

    [[nodiscard]] GeneSummary summarise(int gene) const;

    /// Writes the values that users see: corrected for depth and covariates.
    void show(int gene, float* out) const;

    /// Readies `comparable` for these genes.
    void focus_on(const std::vector<int>& genes, std::vector<std::string>& notes);

    /// The values to pool: as well measured in one group as in the other, and rid of batches and covariates.
    [[nodiscard]] Vector comparable(int gene) const;

    /// Among the cells of the genes in focus.
    [[nodiscard]] double zero_share() const { return zero_share_; }

    /// Where the genes in focus are often zero, what stands for each sample's depth. Zeros carry depth through any
    /// normalising.
    [[nodiscard]] std::optional<Vector> depth_covariate() const;

    /// Whether so many cells are at the lowest value that a regression would only sort them by its covariates.
    [[nodiscard]] bool has_floor(const Vector& values) const;

private:
    [[nodiscard]] Flaw find_flaw(const Vector& values) const;
    void equalise_spreads(Vector& residuals) const;

    const Measurements& measurements_;
    const StudyPlan& plan_;
    bool normal_scores_;
    LevelTest level_test_;
    Adjustment adjustment_;
    std::optional<Depth> depth_;
    std::optional<MissingCells> missing_cells_;
    double zero_share_ = 0;
};

}  // namespace rewired
