#include "analysis/group_relations.hpp"

#include <algorithm>
#include <cmath>

#include "numeric/fisher_z.hpp"

namespace rewired {

GroupRelations::GroupRelations(const Condition& condition) : names_(condition.levels) {
    if (condition.is_trait()) trait_ = trait_summary(condition);
}

GroupRelations::Ends GroupRelations::ends_of(std::span<const double> in_groups) const {
    if (trait_) {
        const auto [below, above] = trait_->weighted_means;
        const auto at = [&](double value) {
            const double place = (value - below) / (above - below);
            return std::tanh(std::lerp(fisher_transform(in_groups[0]), fisher_transform(in_groups[1]), place));
        };
        return {.case_value = at(trait_->high), .control_value = at(trait_->low)};
    }
    if (in_groups.size() == 2) return {.case_value = in_groups[1], .control_value = in_groups[0]};
    const auto [lowest, highest] = std::ranges::minmax_element(in_groups);
    return {static_cast<std::size_t>(highest - in_groups.begin()), static_cast<std::size_t>(lowest - in_groups.begin()),
            *highest, *lowest};
}

}  // namespace rewired
