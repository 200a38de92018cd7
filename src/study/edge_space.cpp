#include "study/edge_space.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace rewired {
namespace {

std::pair<int, int> ends_of(const KnownEdge& edge) {
    return {edge.source, edge.target};
}

}  // namespace

void EdgeSpace::keep_roles(std::vector<bool> is_source, std::vector<bool> is_target) {
    is_source_ = std::move(is_source);
    is_target_ = std::move(is_target);
}

void EdgeSpace::keep_listed(std::vector<KnownEdge> edges) {
    std::erase_if(edges, [&](const KnownEdge& edge) { return !allows(edge.source, edge.target); });
    std::ranges::sort(edges, {},
                      [](const KnownEdge& edge) { return std::tuple(edge.source, edge.target, -edge.weight); });
    listed_.clear();
    for (const KnownEdge& edge : edges) {
        if (listed_.empty() || ends_of(listed_.back()) != ends_of(edge)) {
            listed_.push_back(edge);
        } else if (edge.weight == listed_.back().weight && edge.sign != listed_.back().sign) {
            listed_.back().sign = 0;
        }
    }
    has_list_ = true;
}

const KnownEdge* EdgeSpace::find(int source, int target) const {
    const auto found = std::ranges::lower_bound(listed_, std::pair(source, target), {}, ends_of);
    return found != listed_.end() && ends_of(*found) == std::pair(source, target) ? &*found : nullptr;
}

double EdgeSpace::pair_weight(int a, int b) const {
    if (!has_list_) return allows_pair(a, b) ? 1 : 0;
    const KnownEdge *forwards = find(a, b), *backwards = find(b, a);
    return std::max(forwards != nullptr ? forwards->weight : 0, backwards != nullptr ? backwards->weight : 0);
}

std::int64_t EdgeSpace::pair_count(int columns) const {
    if (has_list_) {
        return std::ranges::count_if(listed_, [&](const KnownEdge& edge) {
            return edge.source < edge.target || !allows(edge.target, edge.source);
        });
    }
    if (is_source_.empty()) return static_cast<std::int64_t>(columns) * (columns - 1) / 2;
    std::int64_t sources = 0, targets = 0, both = 0;
    for (int column = 0; column < columns; ++column) {
        sources += is_source_[column];
        targets += is_target_[column];
        both += is_source_[column] && is_target_[column];
    }
    return sources * targets - both * (both + 1) / 2;
}

}  // namespace rewired
