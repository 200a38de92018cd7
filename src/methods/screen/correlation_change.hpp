#pragma once

#include <cstdint>
#include <vector>

#include "methods/method.hpp"
#include "numeric/correlation/correlation_blocks.hpp"
#include "numeric/fisher_z.hpp"

namespace rewired {

/// The tests of a correlation in each group and of its change.
struct CorrelationTest {
    explicit CorrelationTest(const Groups& groups);

    /// An edge with each group's correlation, and its sign where its test in that group has p < 0.05.
    [[nodiscard]] Edge edge(int source, int target, float in_cases, float in_control, double score) const;

    /// Counted as independent samples.
    float case_samples;
    float control_samples;
    FisherZ z;
    double case_threshold;
    double control_threshold;
};

/// The correlations of both groups.
struct GroupCorrelations : CorrelationTest {
    explicit GroupCorrelations(const Groups& groups)
        : CorrelationTest(groups), cases(groups.cases()), control(groups.control()) {}

    CorrelationBlocks cases;
    CorrelationBlocks control;
};

struct CorrelatedPair {
    int first = 0;
    int second = 0;
    float in_cases = 0;
    float in_control = 0;
    float score = 0;
};

std::vector<ScoredPair> scored_pairs(const std::vector<CorrelatedPair>& pairs);

/// The `most` allowed pairs whose correlation changes most, in no order, scored by the size of their z. `first <
/// second`.
std::vector<CorrelatedPair> most_changed_pairs(const GroupCorrelations& correlations, const EdgeSpace& space,
                                               std::int64_t most);

}  // namespace rewired
