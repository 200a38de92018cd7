#include "inference/claims.hpp"

#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "methods/modules/contributions.hpp"

namespace rewired {
namespace {

constexpr Index claim_permutations = 5000;
constexpr Index claim_permutations_at_once = 250;
constexpr Index claims_at_once = 2048;

/// To mean square 1 in each group, like a gene.
void standardise_score(const PooledScores& pooled, Eigen::VectorXf& score) {
    const Eigen::ArrayXf squares = pooled.shares.transpose() * score.cwiseAbs2();
    const Eigen::ArrayXf scales = (squares > 1e-10F).select(squares.rsqrt(), 0);
    for (Index row = 0; row < score.size(); ++row) score[row] *= scales[pooled.groups[row]];
}

/// The scores of the sides. Those of several genes are computed once.
class SideScores {
public:
    SideScores(const PooledScores& pooled, const std::vector<Module>& sides)
        : pooled_(pooled), sides_(sides), scores_(sides.size()) {
        parallel_for(std::ssize(sides), [&](Index side) {
            if (sides[side].genes.size() > 1) scores_[side] = module_score(pooled.values, sides[side]);
        });
    }

    /// Fills in the verdict's values, and gives each sample's contribution to them.
    Eigen::VectorXf measure(const Claim& claim, Verdict& verdict) const {
        if (claim.first == claim.second) {
            Module module = sides_[claim.first];
            const float size = of(claim.first).norm() / std::sqrt(static_cast<float>(pooled_.values.rows()));
            for (float& weight : module.weights) weight /= std::max(size, 1e-10F);
            Coherence coherence = coherence_of(pooled_, module);
            verdict.values = {coherence.in_groups[0], coherence.in_groups[1]};
            return std::move(coherence.contributions);
        }
        Eigen::VectorXf first = of(claim.first), second = of(claim.second);
        const Module& partner = sides_[claim.second];
        for (const int gene : sides_[claim.first].genes) {
            const auto place = std::ranges::lower_bound(partner.genes, gene);
            if (place != partner.genes.end() && *place == gene)
                second -= partner.weights[place - partner.genes.begin()] * pooled_.values.col(gene);
        }
        standardise_score(pooled_, first);
        standardise_score(pooled_, second);
        const Eigen::VectorXf products = first.cwiseProduct(second);
        verdict.values = {pooled_.shares.col(0).dot(products), pooled_.shares.col(1).dot(products)};
        return correlation_contributions(first, second, products.mean());
    }

private:
    [[nodiscard]] Eigen::VectorXf of(int side) const {
        return scores_[side].size() > 0 ? scores_[side] : module_score(pooled_.values, sides_[side]);
    }

    const PooledScores& pooled_;
    const std::vector<Module>& sides_;
    std::vector<Eigen::VectorXf> scores_;
};

/// For each column of `sums`, the share of the labellings whose difference is at least the real one.
Eigen::ArrayXd upper_tail_shares(const PermutationScheme& scheme, const Samples& sums) {
    const Eigen::RowVectorXf observed = scheme.real_contrasts().cast<float>().transpose() * sums;
    const Eigen::RowVectorXf reach = observed.array() - 1e-4F;
    Eigen::ArrayXXd reaching(sums.cols(), claim_permutations / claim_permutations_at_once);
    parallel_for(reaching.cols(), [&](Index batch) {
        Samples contrasts(scheme.blocks(), claim_permutations_at_once);
        for (Index k = 0; k < contrasts.cols(); ++k)
            contrasts.col(k) = scheme.permuted_contrasts(batch * contrasts.cols() + k).cast<float>();
        const Samples permuted = contrasts.transpose() * sums;
        reaching.col(batch) = ((permuted.rowwise() - reach).array() >= 0).colwise().count().cast<double>().transpose();
    });
    return (1 + reaching.rowwise().sum()) / (1 + claim_permutations);
}

}  // namespace

std::vector<Verdict> test_claims(const PooledScores& pooled, const PermutationScheme& scheme,
                                 const std::vector<Module>& sides, const std::vector<Claim>& claims) {
    const SideScores scores(pooled, sides);
    std::vector<Verdict> verdicts(claims.size());
    for (Index first = 0; first < std::ssize(claims); first += claims_at_once) {
        Samples contributions(pooled.values.rows(), std::min(claims_at_once, std::ssize(claims) - first));
        parallel_for(contributions.cols(), [&](Index k) {
            const Claim& claim = claims[first + k];
            contributions.col(k) = (claim.rises ? 1.0F : -1.0F) * scores.measure(claim, verdicts[first + k]);
        });
        const Eigen::ArrayXd p_values = upper_tail_shares(scheme, scheme.block_sums(std::move(contributions)));
        for (Index k = 0; k < p_values.size(); ++k) verdicts[first + k].p_value = p_values[k];
    }
    return verdicts;
}

}  // namespace rewired
