#pragma once

#include <span>
#include <vector>

#include "numeric/correlation/correlation_pair.hpp"
#include "numeric/difference/pair_weights.hpp"

namespace rewired {

/// Checks all pairs of genes for where the gradient Sx D Sy - (Sx - Sy) is steep, without holding it.
///
/// With many genes most checks skip the full product. Since the last one, entry (i, j) has moved by at most u_i v_j,
/// where u and v follow from the change in D by the Cauchy-Schwarz inequality. While that cannot lift the entries that
/// were far below the level up to it, only those that were near need be computed.
class GradientScreen {
public:
    /// If `symmetric`, D and the result are lower triangles, and the gradient is averaged with its transpose.
    /// Where `weights` has a list, only its entries are checked, and each gradient is multiplied by its weight.
    GradientScreen(const CorrelationPair& pair, bool symmetric, const PairWeights& weights,
                   bool subtract_difference = true);

    /// Lists the entries whose size may pass `level`, each rounded away from zero, and some that are nearly as
    /// large. Where too many pass, it lists the largest: always more than D has entries.
    void check(std::span<const Entry> d, double level);

    /// The list from the last check.
    [[nodiscard]] const std::vector<Entry>& steep() const { return steep_; }

    /// The largest weighted entry of |Sx - Sy|, after a check at D = 0.
    double largest_difference();

private:
    [[nodiscard]] bool reuses_scans() const { return pair_.genes() >= 1000; }
    void scan(const FactoredMatrix& gradient, std::span<const Entry> d, double level);
    bool check_near_entries(const FactoredMatrix& gradient, std::span<const Entry> d, double level);
    /// Gives the entries of `steep_` their values.
    void evaluate_steep(const FactoredMatrix& gradient, std::span<const Entry> d);

    const CorrelationPair& pair_;
    const PairWeights& weights_;
    bool symmetric_, subtract_difference_;
    std::vector<Entry> steep_;
    /// With a list, the weight of each of `steep_`, which then holds every entry that may be non-zero.
    std::vector<double> steep_weights_;
    /// D at the last full scan, what was listed then, and a bound on all else.
    std::vector<Entry> scanned_d_, scanned_;
    double unlisted_bound_ = std::numeric_limits<double>::infinity();
};

/// A generous allowance for the error of a gradient at this D that is computed in single precision.
double rounding_margin(std::span<const Entry> d);

/// Adds to `entries`, with the value 0, the `most` steepest of those larger in size than `level` that it lacks. Returns
/// how many were lacking.
std::size_t admit_steepest(std::vector<Entry>& entries, const std::vector<Entry>& steep, double level,
                           std::size_t most);

}  // namespace rewired
