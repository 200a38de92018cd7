#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "rewired/options.hpp"
#include "rewired/results.hpp"
#include "rewired/study.hpp"
#include "study/design/design.hpp"
#include "study/design/pool.hpp"
#include "study/edge_space.hpp"
#include "study/groups.hpp"

namespace rewired {

/// The genes and samples of an analysis, each in the order of their names, with the design of the study.
/// It holds all that is needed to prepare the real groups and any permutation or subsample of them.
struct Cohort {
    /// The columns: genes, and omics features that are not named after a gene.
    std::vector<std::string> genes;
    /// Empty, or each column's other name, by which gene sets may know it.
    std::vector<std::string> aliases;
    /// Each column's layer: "expression", or the name given to --omics.
    std::vector<std::string> layers;
    EdgeSpace space;
    std::vector<std::string> samples;
    std::vector<std::uint8_t> is_case;
    std::string case_name;
    std::string control_name;
    /// Normalised and adjusted for covariates, but with each group's own level and spread. NaN is a missing cell.
    /// A gene whose values single precision cannot tell apart is standardised.
    Samples values;

    std::vector<SetAside> genes_set_aside;
    std::vector<SetAside> samples_set_aside;
    std::vector<std::string> notes;
    /// One sentence on how the values were prepared and the design respected, fit for a paper.
    std::string preparation;
    /// One more, on which samples may trade their labels.
    std::string permuting;
    /// The sample table's columns that describe the design, with a row for each sample.
    Table design_columns;

    // The rest serves the functions below.
    Design design;
    Pool pool;
    std::vector<Pool> platforms;
    /// Without their correlations. Each has two columns of `cis_pool`: the gene before adjustment, and the term.
    std::vector<CisEffect> cis_terms;
    Pool cis_pool;
    Table level_tests;
};

/// Matches, checks, normalises and selects. Throws `InputError` where no sound analysis exists.
Cohort assemble_cohort(Study study, const Options& options);

Groups observed_groups(const Cohort& cohort);

/// The groups after relabelling the samples as the design allows, each prepared anew.
Groups permuted_groups(const Cohort& cohort, std::uint64_t seed, std::int64_t permutation);

/// The groups after keeping a random `share` of the independent units of each.
Groups subsampled_groups(const Cohort& cohort, double share, std::uint64_t seed, std::int64_t subsample);

/// How many different splits into two groups the design allows; may be infinite.
double distinct_permutations(const Cohort& cohort);

/// For each sample, its independent unit (donor, pair, or the sample itself), numbered from 0.
std::vector<int> independent_units(const Cohort& cohort);

/// The columns `expression_difference`, `expression_p_value` and `expression_q_value`, with a row for each gene.
Table differential_expression(const Cohort& cohort);

/// For another process of the same version of the program.
std::string cohort_to_bytes(const Cohort& cohort);
Cohort cohort_from_bytes(std::string_view bytes);

}  // namespace rewired
