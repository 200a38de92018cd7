#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "rewired/options.hpp"
#include "rewired/study.hpp"
#include "study/atlas/donor_sums.hpp"
#include "study/comparison.hpp"
#include "study/design/design.hpp"
#include "study/design/pool.hpp"
#include "study/edge_space.hpp"
#include "study/groups.hpp"
#include "study/plan.hpp"
#include "study/remarks.hpp"

namespace rewired {

inline constexpr const char* expression_layer = "expression";

/// A gene that is off in one group and on in another. That is a finding, but the gene has no relation to compare.
struct SilentGene {
    std::string gene;
    std::string alias;
    /// Numbers of groups.
    int off_in = 0;
    int on_in = 0;
    /// Its differential expression.
    double difference = missing;
    double p_value = missing;
    double q_value = missing;
};

/// What is compared: genes, and omics features that are not named after a gene, in the order of their names.
struct Variables {
    std::vector<std::string> genes;
    /// Empty, or each column's other name, by which gene sets may know it.
    std::vector<std::string> aliases;
    /// Each column's layer: `expression_layer`, or the name given to --omics.
    std::vector<std::string> layers;
    EdgeSpace space;
    Table level_tests;
    /// `gene` and `alias` of every named row of the expression matrix, in use or not.
    Table input_genes;
    /// They are not among `genes`. The largest change comes first.
    std::vector<SilentGene> silent_genes;
};

/// The values as a person would look at them. Each has a row for each sample.
struct Portrait {
    /// Normalised and adjusted for covariates, but with each group's own level and spread. NaN is a missing cell.
    /// A gene whose values single precision cannot tell apart is standardised.
    Samples values;
    /// An even spread of the genes before the covariates were removed. Empty if there are none.
    Samples unadjusted;
    /// The numbers `depth` and `genes detected`, where the values tell them.
    Table technical;
};

/// The values from which the groups of any labelling are made.
struct Pools {
    Pool main;
    std::vector<Pool> platforms;
    /// Without their correlations. Each has two columns of `cis`: the gene before adjustment, and the term.
    std::vector<CisEffect> cis_terms;
    Pool cis;
    /// What pooling took out, with a row for each column and a column for each group: see `Group`.
    Eigen::MatrixXf spreads;
};

/// One comparison, with all that is needed to prepare its real groups and any permutation or subsample of them.
struct Cohort : Comparison, Variables, Portrait, Remarks {
    Plan plan;
    /// Those that are far from their group in gene after gene, the farthest first. They are analysed like the rest.
    std::vector<std::string> outlying_samples;
    Design design;
    /// The user's covariates as numbers, for a `LevelTest` of anything that is derived from the values.
    Matrix covariates;
    Pools pools;
    /// Empty but for an atlas. `samples` are then only some of its cells, and these sums cover them all.
    DonorSums sums;
};

/// Matches, checks, normalises and selects. Throws `InputError` where no sound analysis exists.
/// With `may_sum`, for methods that need only cross-products, an atlas gets its `sums`.
std::vector<Cohort> assemble_cohorts(Study study, const Options& options, bool may_sum = false);

/// As `assemble_cohorts`, but stops once all is decided: the cohorts have no values.
std::vector<Cohort> plan_cohorts(Study study, const Options& options);

Labelling observed_labelling(const Cohort& cohort);
Labelling permuted_labelling(const Cohort& cohort, std::uint64_t seed, std::int64_t permutation);

Groups observed_groups(const Cohort& cohort);

/// The real groups of an atlas, from its sums.
Groups summed_groups(const Cohort& cohort);

/// How many samples a real group has, counting all the cells of an atlas.
std::int64_t group_size(const Cohort& cohort, int group);

/// The groups after relabelling the samples as the design allows, each prepared anew or taken from the sums.
Groups permuted_groups(const Cohort& cohort, std::uint64_t seed, std::int64_t permutation);

/// The groups after keeping a random `share` of the independent units of each.
Groups subsampled_groups(const Cohort& cohort, double share, std::uint64_t seed, std::int64_t subsample);

/// How many different labellings the design allows; may be infinite.
double distinct_permutations(const Cohort& cohort);

/// For each sample, its independent unit (donor, pair, or the sample itself), numbered from 0.
std::vector<int> independent_units(const Cohort& cohort);

/// The columns `expression_difference`, `expression_p_value` and `expression_q_value`, with a row for each gene.
Table differential_expression(const Cohort& cohort);

/// For another process of the same version of the program.
std::string cohort_to_bytes(const Cohort& cohort);
Cohort cohort_from_bytes(std::string_view bytes);

}  // namespace rewired
