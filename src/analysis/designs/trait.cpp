#include "analysis/designs/trait.hpp"

#include <array>
#include <cmath>

#include "analysis/group_relations.hpp"
#include "numeric/fisher_z.hpp"

namespace rewired {

void report_at_percentiles(Sheet<EdgeRow>& edges, const Condition& condition) {
    const GroupRelations relations(condition);
    const TraitSummary trait = trait_summary(condition);
    // An interval follows its estimate, and widens as far as that is extrapolated.
    const auto move = [&](double& bound, double from, double to, double percentile) {
        const auto [low, high] = trait.weighted_means;
        const double place = (percentile - low) / (high - low),
                     reach = fisher_transform(bound) - fisher_transform(from);
        bound = std::tanh(fisher_transform(to) + std::hypot(place, 1 - place) * reach);
    };
    for (EdgeRow& edge : edges.rows) {
        const GroupRelations::Ends ends = relations.ends_of(std::array{edge.control_value, edge.case_value});
        const double difference = ends.case_value - ends.control_value;
        if (!std::isnan(edge.case_low)) {
            for (double* bound : {&edge.case_low, &edge.case_high})
                move(*bound, edge.case_value, ends.case_value, trait.high);
            for (double* bound : {&edge.control_low, &edge.control_high})
                move(*bound, edge.control_value, ends.control_value, trait.low);
            for (double* bound : {&edge.difference_low, &edge.difference_high}) *bound *= difference / edge.difference;
        }
        edge.case_value = ends.case_value;
        edge.control_value = ends.control_value;
        edge.difference = difference;
    }
}

}  // namespace rewired
