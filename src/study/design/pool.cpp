#include "study/design/pool.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "numeric/standardise.hpp"

namespace rewired {
namespace {

/// Equal values of one group: a range of its sorted samples.
struct TieBlock {
    int begin = 0;
    int end = 0;

    [[nodiscard]] int size() const { return end - begin; }
};

struct SortedGroup {
    std::vector<std::pair<double, int>> cells;
    std::vector<TieBlock> blocks;
    std::size_t taken = 0;

    [[nodiscard]] double share(int count) const { return count / static_cast<double>(cells.size()); }
    [[nodiscard]] bool is_spent() const { return taken == blocks.size(); }
    [[nodiscard]] const TieBlock& next() const { return blocks[taken]; }
    [[nodiscard]] double middle() const { return share(next().begin + next().end) / 2; }
};

SortedGroup sort_group(const Vector& values, const std::vector<int>& rows) {
    double lowest = std::numeric_limits<double>::infinity();
    for (const int row : rows) lowest = std::min(lowest, values[row]);
    SortedGroup group;
    auto& cells = group.cells;
    cells.reserve(rows.size());
    // Most cells of sparse data are at the floor, and need no sorting.
    for (const int row : rows) {
        if (values[row] == lowest) cells.emplace_back(lowest, row);
    }
    const auto at_floor = std::ssize(cells);
    for (const int row : rows) {
        if (values[row] > lowest) cells.emplace_back(values[row], row);
    }
    std::sort(cells.begin() + at_floor, cells.end());
    for (int begin = 0, end = 0; begin < cells.size(); begin = end) {
        while (end < cells.size() && cells[end].first == cells[begin].first) ++end;
        group.blocks.push_back({begin, end});
    }
    return group;
}

/// The ties that two groups have next stand for the same value if they cover about the same quantiles.
bool is_one_tie(const SortedGroup& a, const SortedGroup& b) {
    if (a.next().size() < 2 || b.next().size() < 2) return false;
    const double narrower = std::min(a.share(a.next().size()), b.share(b.next().size()));
    return std::abs(a.middle() - b.middle()) < narrower / 2;
}

/// Interleaves the groups by quantile, and returns how many samples there are.
int merge_groups(std::vector<SortedGroup> groups, std::uint32_t* order) {
    int length = 0;
    const auto take = [&](SortedGroup& group) {
        const TieBlock& block = group.blocks[group.taken++];
        for (int k = block.begin; k < block.end; ++k) order[length++] = group.cells[k].second | Pool::tied_with_next;
    };
    const auto key = [](const SortedGroup& group) {
        return group.is_spent() ? std::pair(2.0, 0) : std::pair(group.middle(), group.cells[group.next().begin].second);
    };
    std::vector<std::pair<double, int>> keys(groups.size());
    std::ranges::transform(groups, keys.begin(), key);
    while (true) {
        const auto first = std::ranges::min_element(keys) - keys.begin();
        if (groups[first].is_spent()) return length;
        for (int other = 0; other < groups.size(); ++other) {
            if (other == first || groups[other].is_spent() || !is_one_tie(groups[first], groups[other])) continue;
            take(groups[other]);
            keys[other] = key(groups[other]);
        }
        take(groups[first]);
        keys[first] = key(groups[first]);
        order[length - 1] &= ~Pool::tied_with_next;
    }
}

void standardise_rows(const Vector& values, const std::vector<int>& rows, float* out) {
    Vector part = gather(values, rows);
    standardise_with_gaps(part, static_cast<double>(part.size()));
    for (Index k = 0; k < part.size(); ++k) out[rows[k]] = static_cast<float>(part[k]);
}

}  // namespace

Pool::Pool(Index samples, Index columns, bool normal_scores) : lengths(columns), has_ties(columns) {
    if (normal_scores) {
        order.resize(samples, columns);
    } else {
        standardised.resize(samples, columns);
    }
}

void Pool::set_column(Index column, const Vector& values, const GroupRows& groups) {
    if (order.size() == 0) {
        for (const std::vector<int>& rows : groups) standardise_rows(values, rows, standardised.col(column).data());
        return;
    }
    std::vector<SortedGroup> sorted;
    for (const std::vector<int>& rows : groups) sorted.push_back(sort_group(values, rows));
    const std::span<std::uint32_t> samples(order.col(column).data(), order.rows());
    lengths[column] = merge_groups(std::move(sorted), samples.data());
    std::ranges::fill(samples.subspan(lengths[column]), 0);
    has_ties[column] = std::ranges::any_of(samples, [](std::uint32_t entry) { return entry >= tied_with_next; });
}

}  // namespace rewired
