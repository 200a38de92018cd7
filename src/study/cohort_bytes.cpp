#include "base/bytes.hpp"
#include "study/cohort.hpp"

namespace cereal {

template <typename Archive, typename Scalar>
void serialize(Archive& archive, Eigen::Matrix<Scalar, Eigen::Dynamic, Eigen::Dynamic>& matrix) {
    Eigen::Index rows = matrix.rows(), columns = matrix.cols();
    archive(rows, columns);
    if constexpr (Archive::is_loading::value) matrix.resize(rows, columns);
    archive(binary_data(matrix.data(), matrix.size() * sizeof(Scalar)));
}

template <typename Archive>
void serialize(Archive& archive, rewired::SetAside& set_aside) {
    archive(set_aside.reason, set_aside.names);
}

template <typename Archive>
void serialize(Archive& archive, rewired::SilentGene& gene) {
    archive(gene.gene, gene.alias, gene.off_in, gene.on_in, gene.difference, gene.p_value, gene.q_value);
}

template <typename Archive>
void serialize(Archive& archive, rewired::Design& design) {
    archive(design.units, design.strata, design.clusters, design.covariates, design.batches, design.trend);
}

template <typename Archive>
void serialize(Archive& archive, rewired::Pool& pool) {
    archive(pool.order, pool.lengths, pool.has_ties, pool.standardised);
}

template <typename Archive>
void serialize(Archive& archive, rewired::CisEffect& term) {
    archive(term.source, term.gene);
}

template <typename Archive>
void serialize(Archive& archive, rewired::Condition& condition) {
    archive(condition.column, condition.levels, condition.groups, condition.trait);
}

template <typename Archive>
void serialize(Archive& archive, rewired::MatrixPlan& plan) {
    archive(plan.origin, plan.scale, plan.genes, plan.missing_cells, plan.zero_share, plan.missing_are_low);
    archive(plan.missing_codes, plan.takes_logs, plan.removes_overall_level);
}

template <typename Archive>
void serialize(Archive& archive, rewired::CovariatePlan& plan) {
    archive(plan.column, plan.levels);
}

template <typename Archive>
void serialize(Archive& archive, rewired::Plan& plan) {
    archive(plan.matrices, plan.covariates, plan.normal_scores, plan.centres_donors, plan.removes_own_features,
            plan.removes_interactions, plan.depth, plan.trait, plan.permuting);
}

template <typename Archive>
void serialize(Archive& archive, rewired::Pools& pools) {
    archive(pools.main, pools.platforms, pools.cis_terms, pools.cis, pools.spreads);
}

template <typename Archive>
void serialize(Archive& archive, rewired::DonorSums& sums) {
    archive(sums.products, sums.freedom, sums.delegates, sums.group_sizes, sums.genes);
}

template <typename Archive>
void serialize(Archive& archive, rewired::Cohort& cohort) {
    archive(cohort.name, cohort.samples, cohort.condition, cohort.sample_table, cohort.design_columns);
    archive(cohort.genes, cohort.aliases, cohort.layers, cohort.space, cohort.level_tests, cohort.input_genes);
    archive(cohort.silent_genes, cohort.outlying_samples);
    archive(cohort.values, cohort.unadjusted, cohort.technical);
    archive(cohort.notes, cohort.genes_set_aside, cohort.samples_set_aside, cohort.levels_set_aside);
    archive(cohort.plan, cohort.design, cohort.covariates, cohort.pools, cohort.sums);
}

}  // namespace cereal

namespace rewired {

std::string cohort_to_bytes(const Cohort& cohort) {
    return pack(cohort);
}

Cohort cohort_from_bytes(std::string_view bytes) {
    Cohort cohort;
    unpack(bytes, cohort);
    return cohort;
}

}  // namespace rewired
