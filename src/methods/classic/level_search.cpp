#include "methods/classic/level_search.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "numeric/distributions.hpp"
#include "numeric/kernels/column_kernels.hpp"

namespace rewired {
namespace {

using TriedLevels = std::map<int, TailExcess>;

double shortest_excess(const TriedLevels& tried) {
    double shortest = std::numeric_limits<double>::infinity();
    for (const auto& [level, excess] : tried) shortest = std::min(shortest, excess.norm());
    return shortest;
}

/// On the line through two levels that were tried.
TailExcess excess_on_line(int level, const TriedLevels::value_type& low, const TriedLevels::value_type& high) {
    return low.second + (high.second - low.second) * (level - low.first) / (high.first - low.first);
}

/// Once the lassos overfit the tails only grow, ever faster, and the small penalties that are left cost the most.
bool is_overfit(const TriedLevels& tried, double noise) {
    if (tried.size() < 2) return false;
    const auto &last = *tried.begin(), &before = *std::next(tried.begin());
    return last.second.sum() > std::max(before.second.sum(), 0.0) &&
           excess_on_line(last.first - 1, last, before).norm() > 1.25 * shortest_excess(tried) + 2 * noise;
}

/// The likeliest of the levels that were stepped over, or 0 if none of them can be the best.
int level_between(const TriedLevels& tried, double noise) {
    int likeliest = 0;
    double to_beat = 1.1 * shortest_excess(tried) + noise;
    for (auto low = tried.begin(), high = std::next(low); high != tried.end(); low = high++) {
        const double bend = (high->second - low->second).norm() / 6;
        for (int level = low->first + 1; level < high->first; ++level) {
            const double length = excess_on_line(level, *low, *high).norm() - bend;
            if (length >= to_beat) continue;
            to_beat = length;
            likeliest = level;
        }
    }
    return likeliest;
}

}  // namespace

TailCheck::TailCheck(double genes) {
    const auto tails = static_cast<double>(starts_.size());
    for (int tail = 0; tail < starts_.size(); ++tail) {
        const double mass = (tails - tail) * normal_upper_tail(std::sqrt(std::log(genes))) / tails;
        starts_[tail] = -normal_quantile(mass);
        expected_[tail] = mass * genes * (genes - 1);
    }
}

template <typename Real>
TailExcess TailCheck::operator()(const Eigen::MatrixX<Real>& z) const {
    TailExcess counts = TailExcess::Zero();
    std::vector<int> rows(z.rows());
    for (Index column = 0; column + 1 < z.cols(); ++column) {
        const Real* below = &z(column + 1, column);
        const Index found =
            list_gaps(below, nullptr, z.rows() - column - 1, static_cast<Real>(starts_[0]), rows.data());
        for (const int row : std::span(rows).first(found))
            counts += (starts_.array() < std::abs(below[row])).template cast<double>().matrix();
    }
    return counts.cwiseQuotient(expected_).array() - 1;
}

template TailExcess TailCheck::operator()(const Eigen::MatrixXf&) const;
template TailExcess TailCheck::operator()(const Matrix&) const;

void search_levels(double noise, const std::function<TailExcess(int level)>& excess_at) {
    TriedLevels tried;
    for (int level = highest_level; level > 0 && !is_overfit(tried, noise); level -= std::max(level / 4, 1))
        tried.emplace(level, excess_at(level));
    while (const int level = level_between(tried, noise)) tried.emplace(level, excess_at(level));
}

}  // namespace rewired
