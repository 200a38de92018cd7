#include "study/design/pool.hpp"

#include <algorithm>
#include <cmath>
#include <span>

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

    [[nodiscard]] double share(int count) const { return count / static_cast<double>(cells.size()); }
    [[nodiscard]] double middle(const TieBlock& block) const { return share(block.begin + block.end) / 2; }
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

/// Ties of the two groups that cover about the same quantiles stand for the same value.
bool is_one_tie(const std::array<SortedGroup, 2>& groups, const TieBlock& control, const TieBlock& cases) {
    if (control.size() < 2 || cases.size() < 2) return false;
    const double narrower = std::min(groups[0].share(control.size()), groups[1].share(cases.size()));
    return std::abs(groups[0].middle(control) - groups[1].middle(cases)) < narrower / 2;
}

/// Interleaves the groups by quantile, and returns how many samples there are.
int merge_groups(const std::array<SortedGroup, 2>& groups, std::uint32_t* order) {
    int length = 0;
    std::array<std::size_t, 2> next{};
    const auto key = [&](int side) {
        const TieBlock& block = groups[side].blocks[next[side]];
        return std::pair(groups[side].middle(block), groups[side].cells[block.begin].second);
    };
    const auto take = [&](int side) {
        const TieBlock& block = groups[side].blocks[next[side]++];
        for (int k = block.begin; k < block.end; ++k)
            order[length++] = groups[side].cells[k].second | Pool::tied_with_next;
    };
    while (true) {
        const bool controls_left = next[0] < groups[0].blocks.size(), cases_left = next[1] < groups[1].blocks.size();
        if (!controls_left && !cases_left) return length;
        if (!controls_left || !cases_left) {
            take(cases_left ? 1 : 0);
        } else if (is_one_tie(groups, groups[0].blocks[next[0]], groups[1].blocks[next[1]])) {
            take(0);
            take(1);
        } else {
            take(key(1) < key(0) ? 1 : 0);
        }
        order[length - 1] &= ~Pool::tied_with_next;
    }
}

void standardise_rows(const Vector& values, const std::vector<int>& rows, float* out) {
    Vector part = gather(values, rows);
    Adjustment({}, Matrix(part.size(), 0)).remove_from(part);
    for (double& value : part) value = std::isnan(value) ? 0 : value;
    scale_to_unit(part);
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
    const std::array<SortedGroup, 2> sorted = {sort_group(values, groups[0]), sort_group(values, groups[1])};
    const std::span<std::uint32_t> samples(order.col(column).data(), order.rows());
    lengths[column] = merge_groups(sorted, samples.data());
    std::ranges::fill(samples.subspan(lengths[column]), 0);
    has_ties[column] = std::ranges::any_of(samples, [](std::uint32_t entry) { return entry >= tied_with_next; });
}

}  // namespace rewired
