#include "study/cohort.hpp"
#include "study/design/sample_worth.hpp"

namespace rewired {
namespace {

double neighbour_correlation(const Samples& scores, Index column) {
    return scores.col(column).dot(scores.col(column + 1)) / static_cast<double>(scores.rows());
}

Groups labelled_groups(const Cohort& cohort, const Labelling& labelling) {
    const Pools& pools = cohort.pools;
    const std::vector<Adjustment> adjustments = group_adjustments(cohort.design, labelling);
    const auto scored = [&](const Pool& pool) {
        Groups groups;
        for (Samples& values : score_groups(pool, labelling, adjustments)) groups.each.push_back({std::move(values)});
        return groups;
    };
    Groups groups = scored(pools.main);
    for (std::size_t k = 0; k < groups.each.size(); ++k) {
        Group& group = groups.each[k];
        group.rows = labelling.rows[k];
        if (cohort.condition.is_trait()) group.weights = gather(labelling.weights, group.rows);
        group.worth = sample_worth(group, cohort.design, adjustments[k]);
    }
    for (const Pool& platform : pools.platforms) groups.platforms.push_back(scored(platform));
    if (pools.cis_terms.empty()) return groups;
    const Groups cis = scored(pools.cis);
    groups.cis_effects = pools.cis_terms;
    for (Index term = 0; term < std::ssize(pools.cis_terms); ++term) {
        for (const Group& group : cis.each)
            groups.cis_effects[term].correlations.push_back(neighbour_correlation(group.values, 2 * term));
    }
    return groups;
}

Groups resampled_groups(const Cohort& cohort, const Labelling& labelling) {
    return cohort.sums.empty() ? labelled_groups(cohort, labelling) : cohort.sums.groups(labelling);
}

/// For groups in which every sample has its real label.
Groups with_spreads(Groups groups, const Cohort& cohort) {
    for (Index k = 0; k < std::ssize(groups.each); ++k) groups.each[k].spread = cohort.pools.spreads.col(k);
    return groups;
}

}  // namespace

Labelling observed_labelling(const Cohort& cohort) {
    return Labelling(cohort.condition);
}

Labelling permuted_labelling(const Cohort& cohort, std::uint64_t seed, std::int64_t permutation) {
    Random random(seed, "permutation", permutation);
    return draw_permutation(cohort.design, cohort.condition, random);
}

Groups observed_groups(const Cohort& cohort) {
    return with_spreads(labelled_groups(cohort, observed_labelling(cohort)), cohort);
}

Groups summed_groups(const Cohort& cohort) {
    return with_spreads(cohort.sums.groups(observed_labelling(cohort)), cohort);
}

std::int64_t group_size(const Cohort& cohort, int group) {
    return cohort.sums.empty() ? std::ranges::count(cohort.condition.groups, group) : cohort.sums.group_sizes[group];
}

Groups permuted_groups(const Cohort& cohort, std::uint64_t seed, std::int64_t permutation) {
    return resampled_groups(cohort, permuted_labelling(cohort, seed, permutation));
}

Groups subsampled_groups(const Cohort& cohort, double share, std::uint64_t seed, std::int64_t subsample) {
    Random random(seed, "subsample", subsample);
    return with_spreads(resampled_groups(cohort, draw_subsample(cohort.design, cohort.condition, share, random)),
                        cohort);
}

double distinct_permutations(const Cohort& cohort) {
    return count_labellings(cohort.design, cohort.condition);
}

std::vector<int> independent_units(const Cohort& cohort) {
    return cohort.design.units;
}

Table differential_expression(const Cohort& cohort) {
    return cohort.level_tests;
}

}  // namespace rewired
