#pragma once

#include <optional>
#include <string>
#include <vector>

#include "study/design/design_choice.hpp"
#include "study/design/trait_trend.hpp"
#include "study/prepare/depth.hpp"
#include "study/prepare/level_test.hpp"
#include "study/prepare/measurements.hpp"
#include "study/prepare/missing_cells.hpp"
#include "study/prepare/silence.hpp"

namespace rewired {

/// Why a gene cannot be tested.
enum class Flaw { none, mostly_missing, constant, constant_in_one_group, rare };

struct GeneSummary {
    Flaw flaw = Flaw::none;
    LevelChange change{};
    /// The log of the standard deviation over all groups.
    double log_spread = 0;
    /// Set if the gene seems to be off in one group. It then has a `change` whatever its flaw.
    std::optional<Switch> silence{};
    /// Of the difference, over all the genes that were tested with it.
    double q_value = missing;
};

/// One matrix of the study under its design: expression, a further platform, or other omics.
class Layer {
public:
    /// `measurements` already use the samples of the comparison. The layer fills in `plan`, and later follows it.
    Layer(const Measurements& measurements, const Setting& setting, MatrixPlan& plan, bool normal_scores);

    [[nodiscard]] const Measurements& measurements() const { return measurements_; }
    [[nodiscard]] int group_count() const { return setting_.condition.count(); }
    [[nodiscard]] int group_of_band(int band) const { return setting_.condition.groups[setting_.bands[band].front()]; }

    [[nodiscard]] GeneSummary summarise(int gene) const;

    /// Decides from these genes what is done about zeros and missing cells.
    void focus_on(const std::vector<int>& genes);

    /// What stands for each sample's depth.
    [[nodiscard]] Vector depth_covariate() const;
    /// See `Portrait`.
    [[nodiscard]] Table technical() const;

    /// Whether the groups differ in depth, in values from which that cannot be undone.
    [[nodiscard]] bool hides_unequal_depth() const;

    /// On the scale of logarithms, and corrected for depth.
    [[nodiscard]] Vector normalised(int gene) const;
    /// The values that users see: corrected for depth, and perhaps for covariates.
    [[nodiscard]] Eigen::VectorXf shown(int gene, bool adjusted) const;

    /// The gene's values, as well measured in each group as in the others.
    [[nodiscard]] Vector balanced(int gene) const;
    /// Less the effects of batches, donors, covariates and the trait on the gene's level.
    [[nodiscard]] Vector levelled(Vector balanced) const;
    /// Less their effects on its spread too. These are the values to pool.
    [[nodiscard]] Vector comparable(Vector balanced) const;

    /// Whether so many cells are at the lowest value that a regression would only sort them by its covariates.
    [[nodiscard]] bool has_floor(const Vector& values) const;

private:
    [[nodiscard]] Vector in_logs(const Vector& given) const;
    [[nodiscard]] GeneReader log_reader() const;
    [[nodiscard]] Vector without_overall_level(Vector logs) const;
    /// As given, but missing where the gene drops out.
    [[nodiscard]] Vector measured(int gene) const;
    [[nodiscard]] Flaw find_flaw(const Vector& values) const;
    /// Whether the adjustment removes more than each group's mean.
    [[nodiscard]] bool adjusts() const { return adjustment_.freedom() < setting_.samples() - group_count(); }
    void equalise_spreads(Vector& residuals) const;

    const Measurements& measurements_;
    const Setting& setting_;
    MatrixPlan& plan_;
    bool normal_scores_;
    LevelTest level_test_;
    Adjustment adjustment_;
    std::optional<SpreadTrend> trend_;
    std::optional<Depth> depth_;
    /// Empty unless the plan removes them.
    Vector overall_levels_;
    std::optional<Silence> silence_;
    std::optional<MissingCells> missing_cells_;
};

}  // namespace rewired
