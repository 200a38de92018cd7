#pragma once

#include <array>
#include <vector>

#include "numeric/glasso/pair_prox.hpp"
#include "numeric/matrix.hpp"

namespace rewired {

/// A matrix for each of two groups.
using MatrixPair = std::array<Matrix, 2>;

/// What ties two precision matrices A and B together. Sums run over both triangles.
enum class Joining {
    /// The sum of |A - B|, with the diagonal.
    fused,
    /// The sum of sqrt(A^2 + B^2), without the diagonal.
    group,
    /// The sum of (A - B)^2, with the diagonal.
    squared,
    /// The least sum of column norms of [U; V], where A = U + U' and B = V + V' off the diagonal.
    co_hub,
    /// The least sum of column norms of V, where A - B = V + V'.
    perturbed_node,
};

struct JointPenalty {
    Joining kind = Joining::fused;
    /// The weight of the sum of |A| + |B|, which covers the diagonal only for `co_hub` and `perturbed_node`.
    double sparsity = 0;
    double joining = 0;
    /// For `fused`: both null, or a factor on each entry's two terms.
    const Matrix* sparsity_weights = nullptr;
    const Matrix* joining_weights = nullptr;
    /// Null, or a weight of at most 1 that divides each entry's terms. The column norms belong to genes, and so are not
    /// divided. The weight 0 leaves the terms as they are, and ties the entry.
    const Matrix* prior = nullptr;

    [[nodiscard]] bool is_uniform() const { return sparsity_weights == nullptr && prior == nullptr; }

    [[nodiscard]] EntryPenalty on(int gene, int other) const {
        EntryPenalty entry{sparsity, joining};
        if (sparsity_weights != nullptr)
            entry = {sparsity * (*sparsity_weights)(gene, other), joining * (*joining_weights)(gene, other)};
        if (prior == nullptr) return entry;
        const double weight = (*prior)(gene, other);
        return weight > 0 ? EntryPenalty{entry.sparsity / weight, entry.joining / weight}
                          : EntryPenalty{entry.sparsity, entry.joining, true};
    }
};

/// Whether a pair with these correlations stays at zero if no other edge links its genes.
bool can_cut(const JointPenalty& penalty, int gene, int other, double first_correlation, double second_correlation);

/// The proximal step of a penalty on some of the genes. Only lower triangles are read and written.
class JointProx {
public:
    JointProx(const JointPenalty& penalty, const std::vector<int>& genes);

    /// Moves `values` to the Z that minimises penalty(Z) + sum (Z - values)_ij^2 / (2 scale_i scale_j).
    void apply(MatrixPair& values, const Vector& scale);

    /// The penalty's convex conjugate at one of its subgradients at `point`.
    [[nodiscard]] double conjugate(const MatrixPair& point) const;

private:
    const JointPenalty& penalty_;
    const std::vector<int>& genes_;
    /// The node penalties' column norms in the last step, from which the next one starts.
    Vector column_norms_;
};

}  // namespace rewired
