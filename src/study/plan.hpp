#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace rewired {

enum class Scale : std::uint8_t { continuous, counts, normalised_counts };

/// How one matrix is treated: expression, a further platform, or other omics.
struct MatrixPlan {
    std::string origin;
    Scale scale = Scale::continuous;
    /// All of the matrix's, from which depth is taken.
    int genes = 0;
    /// Values that were read as missing cells.
    std::vector<double> missing_codes{};
    /// The values are neither counts nor logarithms.
    bool takes_logs = false;
    /// All genes of a sample rise and fall together, as with uneven depth.
    bool removes_overall_level = false;
    /// Among the cells of the genes in use.
    std::int64_t missing_cells = 0;
    double zero_share = 0;
    /// Cells seem to go missing by being low, so the lowest are hidden to match them.
    bool missing_are_low = false;

    [[nodiscard]] bool are_counts() const { return scale != Scale::continuous; }
};

struct CovariatePlan {
    std::string column;
    /// 0 for a number.
    int levels = 0;
};

/// Zeros carry depth through any normalising, so where they are common more must be done about it.
enum class DepthUse : std::uint8_t { none, covariate, covariate_and_strata };

/// Every choice about how a study is prepared. It is decided from the data and the options, shown to the user, and
/// only then applied.
struct Plan {
    /// The platforms of expression, then the omics layers.
    std::vector<MatrixPlan> matrices;
    std::vector<CovariatePlan> covariates;
    bool normal_scores = true;
    bool centres_donors = false;
    /// Some genes have omics features of their own, which are regressed out of them.
    bool removes_own_features = false;
    /// Those features' products with the gene's main sources are regressed out too.
    bool removes_interactions = false;
    DepthUse depth = DepthUse::none;
    /// The trait whose effects on the genes' levels and spreads are removed. Empty for groups.
    std::string trait;
    /// To follow "labels are exchangeable".
    std::string permuting;

    /// The guesses that were made, a sentence each.
    [[nodiscard]] std::vector<std::string> guesses() const;
    /// How the values are prepared and the design respected, fit for a paper.
    [[nodiscard]] std::string values_sentence() const;
    /// Which samples may trade their labels.
    [[nodiscard]] std::string permutation_sentence() const;
};

}  // namespace rewired
