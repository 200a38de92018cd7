#include "study/prepare/missing_cells.hpp"

#include <algorithm>
#include <cmath>

#include "base/progress.hpp"
#include "study/design/adjustment.hpp"

namespace rewired {
namespace {

double missing_share(const Vector& values, const std::vector<int>& rows) {
    const auto gaps = std::ranges::count_if(rows, [&](int row) { return std::isnan(values[row]); });
    return static_cast<double>(gaps) / static_cast<double>(rows.size());
}

double skewness(const Vector& values, const std::vector<int>& rows) {
    const Vector group = gather(values, rows);
    Vector known = gather(group, observed_rows(group));
    known.array() -= known.mean();
    known /= known.cwiseAbs().maxCoeff();
    scale_to_unit(known);
    return known.array().cube().mean();
}

}  // namespace

MissingCells::MissingCells(const Measurements& measurements, const std::vector<int>& genes, GroupRows groups)
    : groups_(std::move(groups)) {
    std::vector<int> gaps(groups_[0].size() + groups_[1].size());
    // Under a limit of detection, the group that lacks more of a gene has lost its lower tail.
    int unequal = 0, cut_off = 0;
    for (const int gene : genes) {
        check_cancelled();
        const Vector values = measurements.read(gene);
        if (!values.hasNaN()) continue;
        for (Index row = 0; row < values.size(); ++row) gaps[row] += static_cast<int>(std::isnan(values[row]));
        const double excess = missing_share(values, groups_[1]) - missing_share(values, groups_[0]);
        if (std::abs(excess) < 0.05) continue;
        const int emptier = excess > 0 ? 1 : 0;
        ++unequal;
        cut_off += static_cast<int>(skewness(values, groups_[emptier]) > skewness(values, groups_[1 - emptier]));
    }
    are_low_values_ = cut_off > std::max(0.65 * unequal, 0.5 * unequal + 1.5 * std::sqrt(unequal));
    for (const int in_sample : gaps) count_ += in_sample;
    for (std::vector<int>& rows : groups_) std::ranges::stable_sort(rows, {}, [&](int row) { return gaps[row]; });
}

std::vector<int> MissingCells::order_of_hiding(const Vector& values, int side, Random& random) const {
    const std::vector<int>&rows = groups_[side], &others = groups_[1 - side];
    std::vector<std::pair<double, int>> keyed;
    for (std::size_t k = 0; k < rows.size(); ++k) {
        if (std::isnan(values[rows[k]])) continue;
        // Following a counterpart in the other group copies which genes go missing together.
        const bool counterpart_has = !std::isnan(values[others[(2 * k + 1) * others.size() / (2 * rows.size())]]);
        keyed.emplace_back(are_low_values_ ? values[rows[k]] : random.uniform() + (counterpart_has ? 1 : 0), rows[k]);
    }
    std::ranges::sort(keyed);
    std::vector<int> order(keyed.size());
    std::ranges::transform(keyed, order.begin(), &std::pair<double, int>::second);
    return order;
}

void MissingCells::balance(Vector& values, Random& random) const {
    if (count_ == 0) return;
    const double excess = missing_share(values, groups_[1]) - missing_share(values, groups_[0]);
    const int fuller = excess > 0 ? 0 : 1;
    const auto hidden = std::lround(std::abs(excess) * static_cast<double>(groups_[fuller].size()));
    if (hidden == 0) return;
    const std::vector<int> order = order_of_hiding(values, fuller, random);
    for (int k = 0; k < hidden; ++k) values[order[k]] = missing;
}

}  // namespace rewired
