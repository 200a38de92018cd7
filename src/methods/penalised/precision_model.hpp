#pragma once

#include <memory>
#include <string>
#include <vector>

#include "methods/method.hpp"
#include "methods/penalised/penalty_options.hpp"
#include "numeric/glasso/joint_graphical_lasso.hpp"

namespace rewired {

/// What the graphical lassos share: each estimates both groups' precision matrices, on one platform or several, and a
/// pair is rewired where they differ.
class PrecisionModel : public PenalisedModel {
public:
    [[nodiscard]] double largest_penalty() const override;
    void describe(Fit& fit) override;

protected:
    struct Precisions {
        const Matrix& cases;
        const Matrix& control;
    };

    explicit PrecisionModel(const Problem& problem);

    /// The last solution on each platform.
    [[nodiscard]] virtual std::vector<Precisions> precisions() const = 0;

    /// The last solution, which has converged if the residual is within the tolerance.
    [[nodiscard]] PenaltySolution solution(JointOutcome outcome) const;

    /// As `JointPenalty::prior`.
    [[nodiscard]] const Matrix* prior() const { return prior_.size() > 0 ? &prior_ : nullptr; }

    const Options& options_;
    JointLimits limits_;
    /// Of the cases and the controls, on each platform.
    std::vector<MatrixPair> correlations_;

private:
    Matrix prior_;
};

/// Without `--lambda2`, the joining penalty is a multiple of the sparsity penalty, so that one path covers both.
class JoiningRule {
public:
    JoiningRule(const Options& options, double multiple) : fixed_(lambda2_option.find(options)), multiple_(multiple) {}

    double operator()(double sparsity) const { return fixed_.value_or(multiple_ * sparsity); }
    /// Tells the user the rule, if it was used.
    void explain(Fit& fit) const;

private:
    std::optional<double> fixed_;
    double multiple_;
};

/// A joint graphical lasso on one platform.
std::unique_ptr<PenalisedModel> joint_model(const Problem& problem, Joining kind, double default_multiple);

std::vector<OptionDescription> precision_options(const JointLimits& usual = {});
/// With the second penalty.
std::vector<OptionDescription> joint_options(const JointLimits& usual = {});
double joint_memory(const ProblemSize& size, const Options& options);
/// As `Method::suit_size`. Refuses a choice by stability that would take hours.
void limit_joint_genes(Options& options, const ProblemSize& size);

inline constexpr std::string_view node_based_citation =
    "Mohan K, London P, Fazel M, Witten D, Lee SI (2014). Node-based learning of multiple Gaussian graphical models. "
    "Journal of Machine Learning Research 15:445-488.";

}  // namespace rewired
