#pragma once

#include <string>
#include <vector>

#include "results/findings.hpp"
#include "results/symbols.hpp"
#include "study/cohort.hpp"

namespace rewired {

/// A selected relation of a run, in a form that other data can test.
struct Finding {
    FindingKind kind = FindingKind::edge;
    /// Genes or modules. A module's coherence has no second.
    std::string first;
    std::string second;
    double difference = 0;
    double q_value = missing;
    /// Where several groups were compared, the two that the difference is between.
    std::string case_group{};
    std::string control_group{};
};

/// Modules first, then their pairs, genes in modules, and edges.
std::vector<Finding> selected_findings(const Findings& findings);

/// The first and the second, as in "ESR1" and "M3 (KRT5, KRT14, KRT17)".
std::pair<std::string, std::string> names_for_people(const Finding& finding, const Findings& origin,
                                                     const Symbols& symbols);

struct Retest {
    double difference = missing;
    /// For a change in the same direction.
    double p_value = missing;
    /// Why it could not be tested, if so.
    std::string obstacle{};
};

/// Tests some findings of `origin` in another cohort, whose genes are matched by name or else by symbol.
std::vector<Retest> retest(const Findings& origin, const std::vector<Finding>& findings, const Cohort& cohort,
                           const Groups& groups, std::uint64_t seed);

/// Of the tests that could be made.
Numbers retest_q_values(const std::vector<Retest>& retests);

}  // namespace rewired
