#include "numeric/correlation/kendall.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "base/progress.hpp"
#include "numeric/correlation/kendall_planes.hpp"
#include "numeric/linalg/lapack.hpp"

namespace rewired {
namespace {

template <typename Column>
std::vector<std::pair<typename Column::Scalar, int>> sorted_with_samples(const Column& values) {
    std::vector<std::pair<typename Column::Scalar, int>> sorted(values.size());
    for (int sample = 0; sample < values.size(); ++sample) sorted[sample] = {values[sample], sample};
    std::sort(sorted.begin(), sorted.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
    return sorted;
}

DenseRanks dense_ranks(const Matrix& values) {
    DenseRanks genes{Eigen::MatrixXi(values.rows(), values.cols()), std::vector<std::int64_t>(values.cols())};
    parallel_for(values.cols(), [&](Index gene) {
        const auto sorted = sorted_with_samples(values.col(gene));
        int rank = 0;
        for (std::size_t at = 0, first_equal = 0; at < sorted.size(); ++at) {
            if (sorted[at].first != sorted[first_equal].first) {
                first_equal = at;
                ++rank;
            }
            genes.ranks(sorted[at].second, gene) = rank;
            genes.tied_pairs[gene] += static_cast<std::int64_t>(at - first_equal);
        }
    });
    return genes;
}

/// Counts the ranks seen so far in a Fenwick tree.
class RankTally {
public:
    explicit RankTally(int ranks) : tree_(ranks + 1), equal_(ranks) {}

    void add(int rank) {
        ++total_;
        ++equal_[rank];
        for (int node = rank + 1; node < std::ssize(tree_); node += node & -node) ++tree_[node];
    }

    [[nodiscard]] std::int64_t smaller_minus_greater(int rank) const {
        std::int64_t smaller = 0;
        for (int node = rank; node > 0; node &= node - 1) smaller += tree_[node];
        return 2 * smaller + equal_[rank] - total_;
    }

private:
    std::vector<int> tree_, equal_;
    std::int64_t total_ = 0;
};

/// Goes through the samples in the order of one gene, and compares each with those that are strictly lower in it.
std::int64_t concordance(const std::vector<std::pair<int, int>>& order,
                         const Eigen::Ref<const Eigen::VectorXi>& other) {
    RankTally lower(other.maxCoeff() + 1);
    std::int64_t sum = 0;
    std::size_t tallied = 0;
    for (const auto& [rank, sample] : order) {
        for (; order[tallied].first < rank; ++tallied) lower.add(other[order[tallied].second]);
        sum += lower.smaller_minus_greater(other[sample]);
    }
    return sum;
}

void add_concordance_by_sorting(const DenseRanks& genes, Matrix& scores) {
    parallel_for(scores.cols(), [&](Index gene) {
        const auto order = sorted_with_samples(genes.ranks.col(gene));
        for (Index other = gene + 1; other < scores.rows(); ++other) {
            check_cancelled();
            scores(other, gene) += static_cast<double>(concordance(order, genes.ranks.col(other)));
        }
    });
}

}  // namespace

Matrix kendall(const Matrix& values, KendallCount count) {
    const Index samples = values.rows();
    if (samples < 2) refuse("Kendall's tau needs at least two samples (rows), but there are {}.", samples);
    if (values.hasNaN()) refuse("Kendall's tau cannot rank missing values. Remove them or fill them in.");
    const DenseRanks genes = dense_ranks(values);
    Matrix tau = Matrix::Zero(values.cols(), values.cols());
    if (tau.size() == 0) return tau;
    const Index limit = count == KendallCount::fastest ? samples_where_planes_win() : most_plane_samples;
    if (count != KendallCount::sorting && samples <= limit) {
        add_concordance_by_planes(genes, tau);
    } else {
        add_concordance_by_sorting(genes, tau);
    }

    Vector scale(tau.cols());
    for (Index gene = 0; gene < tau.cols(); ++gene) {
        const Index untied = samples * (samples - 1) / 2 - genes.tied_pairs[gene];
        scale[gene] = untied > 0 ? 1 / std::sqrt(static_cast<double>(untied)) : 0;
    }
    for (Index gene = 0; gene < tau.cols(); ++gene) {
        tau(gene, gene) = 1;
        for (Index other = gene + 1; other < tau.rows(); ++other) {
            tau(other, gene) = std::clamp(tau(other, gene) * (scale[gene] * scale[other]), -1.0, 1.0);
        }
    }
    mirror_lower_triangle(tau);
    return tau;
}

}  // namespace rewired
