#include "study/prepare/missing_cells.hpp"

#include <algorithm>
#include <cmath>

#include "base/progress.hpp"
#include "study/design/adjustment.hpp"
#include "study/prepare/depth.hpp"

namespace rewired {
namespace {

/// A gene tells why cells go missing if the groups' shares of gaps differ by this much.
constexpr double telling_excess = 0.05;
/// Cells go missing by being low if this share of such genes say so, which must be this many errors above a half.
constexpr double least_agreement = 0.65;
constexpr double least_standard_errors = 3;

Vector missing_shares(const Vector& values, const GroupRows& groups) {
    Vector shares(std::ssize(groups));
    std::ranges::transform(groups, shares.begin(), [&](const std::vector<int>& rows) {
        return 1.0 * std::ranges::count_if(rows, [&](int row) { return std::isnan(values[row]); }) / rows.size();
    });
    return shares;
}

/// The samples of `rows` that have a value, those to hide first.
std::vector<int> order_of_hiding(const Vector& values, const std::vector<int>& rows, const std::vector<int>& emptiest,
                                 bool hide_lowest, Random& random) {
    std::vector<std::pair<double, int>> keyed;
    for (std::size_t k = 0; k < rows.size(); ++k) {
        if (std::isnan(values[rows[k]])) continue;
        // Following a counterpart in the emptiest group copies which genes go missing together.
        const bool counterpart_has = !std::isnan(values[at_same_quantile(k, rows.size(), emptiest)]);
        keyed.emplace_back(hide_lowest ? values[rows[k]] : random.uniform() + (counterpart_has ? 1 : 0), rows[k]);
    }
    std::ranges::sort(keyed);
    std::vector<int> order(keyed.size());
    std::ranges::transform(keyed, order.begin(), &std::pair<double, int>::second);
    return order;
}

}  // namespace

MissingCells::MissingCells(const GeneReader& read, Index samples, const std::vector<int>& genes, GroupRows groups)
    : groups_(std::move(groups)) {
    std::vector<int> gaps(samples);
    // Under a limit of detection, the group that lacks most of a gene has lost its lower tail.
    int unequal = 0, cut_off = 0;
    for (const int gene : genes) {
        check_cancelled();
        const Vector values = read(gene);
        if (!values.hasNaN()) continue;
        for (Index row = 0; row < values.size(); ++row) gaps[row] += static_cast<int>(std::isnan(values[row]));
        const Vector shares = missing_shares(values, groups_);
        Index emptiest = 0, fullest = 0;
        if (shares.maxCoeff(&emptiest) - shares.minCoeff(&fullest) < telling_excess) continue;
        ++unequal;
        cut_off += static_cast<int>(skewness_of(values, groups_[emptiest]) > skewness_of(values, groups_[fullest]));
    }
    are_low_values_ =
        cut_off > std::max(least_agreement * unequal, (unequal + least_standard_errors * std::sqrt(unequal)) / 2);
    for (const int in_sample : gaps) count_ += in_sample;
    for (std::vector<int>& rows : groups_) std::ranges::stable_sort(rows, {}, [&](int row) { return gaps[row]; });
}

void MissingCells::balance(Vector& values, bool hide_lowest, Random& random) const {
    if (count_ == 0) return;
    const Vector shares = missing_shares(values, groups_);
    Index emptiest = 0;
    const double largest = shares.maxCoeff(&emptiest);
    for (Index group = 0; group < shares.size(); ++group) {
        const auto hidden = std::lround((largest - shares[group]) * static_cast<double>(groups_[group].size()));
        if (hidden == 0) continue;
        const std::vector<int> order = order_of_hiding(values, groups_[group], groups_[emptiest], hide_lowest, random);
        for (int k = 0; k < hidden; ++k) values[order[k]] = missing;
    }
}

}  // namespace rewired
