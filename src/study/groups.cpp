#include "study/cohort.hpp"
#include "study/design/sample_worth.hpp"

namespace rewired {
namespace {

double neighbour_correlation(const Samples& scores, Index column) {
    return scores.col(column).dot(scores.col(column + 1)) / static_cast<double>(scores.rows());
}

Groups labelled_groups(const Cohort& cohort, const Labels& labels) {
    const Design& design = cohort.design;
    const GroupRows rows = rows_of(labels);
    const std::array adjustments = group_adjustments(design, rows);
    const auto scored = [&](const Pool& pool) {
        auto [control, cases] = score_groups(pool, design, labels, adjustments);
        return Groups::of_two(std::move(cases), std::move(control));
    };
    Groups groups = scored(cohort.pool);
    for (const int side : {0, 1}) {
        Group& group = groups.each[side];
        group.rows = rows[side];
        group.worth = sample_worth(group.values, design, rows[side], adjustments[side]);
    }
    for (const Pool& platform : cohort.platforms) groups.platforms.push_back(scored(platform));
    if (cohort.cis_terms.empty()) return groups;
    const Groups cis = scored(cohort.cis_pool);
    groups.cis_effects = cohort.cis_terms;
    for (Index term = 0; term < std::ssize(cohort.cis_terms); ++term) {
        for (const Group& group : cis.each)
            groups.cis_effects[term].correlations.push_back(neighbour_correlation(group.values, 2 * term));
    }
    return groups;
}

}  // namespace

Groups observed_groups(const Cohort& cohort) {
    return labelled_groups(cohort, cohort.is_case);
}

Groups permuted_groups(const Cohort& cohort, std::uint64_t seed, std::int64_t permutation) {
    Random random(seed, "permutation", permutation);
    return labelled_groups(cohort, permuted_labels(cohort.design, cohort.is_case, random));
}

Groups subsampled_groups(const Cohort& cohort, double share, std::uint64_t seed, std::int64_t subsample) {
    Random random(seed, "subsample", subsample);
    return labelled_groups(cohort, subsampled_labels(cohort.design, cohort.is_case, share, random));
}

double distinct_permutations(const Cohort& cohort) {
    return count_labellings(cohort.design, cohort.is_case);
}

std::vector<int> independent_units(const Cohort& cohort) {
    return cohort.design.units;
}

Table differential_expression(const Cohort& cohort) {
    return cohort.level_tests;
}

}  // namespace rewired
