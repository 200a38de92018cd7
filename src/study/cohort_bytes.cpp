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
void serialize(Archive& archive, rewired::Design& design) {
    archive(design.units, design.strata, design.clusters, design.covariates);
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
void serialize(Archive& archive, rewired::Cohort& cohort) {
    archive(cohort.genes, cohort.aliases, cohort.layers, cohort.space, cohort.samples, cohort.is_case, cohort.case_name,
            cohort.control_name, cohort.values, cohort.genes_set_aside, cohort.samples_set_aside, cohort.notes,
            cohort.preparation, cohort.permuting, cohort.design_columns.columns, cohort.design, cohort.pool,
            cohort.platforms, cohort.cis_terms, cohort.cis_pool, cohort.level_tests.columns);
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
