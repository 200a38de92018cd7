#pragma once

#include <array>
#include <vector>

#include "numeric/glasso/joint_penalty.hpp"
#include "numeric/glasso/pair_descent.hpp"
#include "numeric/kernels/column_kernels.hpp"

namespace rewired {

/// For each gene, some of the others.
using Neighbours = std::vector<std::vector<int>>;

/// Block coordinate ascent on the dual of a fused or group graphical lasso, one gene's covariances at a time. A sweep
/// costs in proportion to the edges, so on sparse networks it is far cheaper than a step that inverts the matrices.
class JointColumnAscent {
public:
    static bool handles(const JointPenalty& penalty);

    /// Works in `precisions` and `covariances`, which are symmetric; the covariances must be positive definite. `genes`
    /// are the columns' positions in the penalty's weights.
    JointColumnAscent(const MatrixPair& correlations, const JointPenalty& penalty, const std::vector<int>& genes,
                      MatrixPair& precisions, MatrixPair& covariances);

    /// Solves each gene's problem to `tolerance`, and gives the largest change of a covariance. Gives NaN, and stops
    /// part way, once the work that it takes from `budget`, in rough processor cycles, leaves none.
    double sweep(double tolerance, double& budget);

    /// The same for only the `visited` genes, each among only its `neighbours`. Adds to `stirred` how far that moved
    /// the covariances of each gene.
    double sweep_some(std::span<const int> visited, const Neighbours& neighbours, double tolerance, double& budget,
                      Vector& stirred);

private:
    /// The genes that pass the test and are not yet in the problem.
    template <typename Test>
    std::span<const int> untaken(Test test);
    void start_gene(int gene);
    void add_term(int gene, int other);
    void complete_grams();
    /// False once the budget is spent, or if the problem has no minimum.
    bool descend(int gene, double tolerance, double& budget);
    bool admit_terms(int gene);
    double store(int gene);

    const MatrixPair& correlations_;
    const JointPenalty& penalty_;
    const std::vector<int>& genes_;
    MatrixPair &precisions_, &covariances_;
    /// The gene in hand: its problem, the other genes in it, and its new covariances.
    PairProblem problem_;
    std::vector<int> others_;
    /// How many of them the problem has the covariances of.
    Index in_grams_ = 0;
    int size_;
    std::array<Vector, 2> fitted_;
    std::vector<char> taken_;
    std::vector<int> listed_;
    std::vector<WeightedColumn> weighted_;
    std::vector<std::pair<double, int>> violators_;
};

}  // namespace rewired
