#include <set>

#include "study/support.hpp"

namespace rewired::test {
namespace {

using Labels = std::vector<int>;

Labels some_permutation(const Cohort& cohort, int permutation) {
    return permuted_labelling(cohort, 1, permutation).groups;
}

double level_p_value(const Cohort& cohort) {
    return differential_expression(cohort).get<Numbers>("expression_p_value")[0];
}

TEST(GroupChoice, NeverGuessesAndListsTheGroups) {
    Study study = study_of(normal_matrix(30, 3, 1), 10);
    EXPECT_THROW(assemble_cohorts(study, {}), InputError);
    EXPECT_EQ(cohort_of(study, {.control_group = "WELL"}).condition.levels[1], "ill");
    EXPECT_TRUE(has_note(cohort_of(study, {.group = "Group"}), "'Group' was taken to mean 'group'"));
    EXPECT_TRUE(is_refused(study, {.case_group = "sick"}, "Choose from: ill and well"));
    EXPECT_TRUE(is_refused(study, {.case_group = "ill", .control_group = "ill"}, "are both 'ill'"));
    std::fill_n(study.samples.columns[0].begin() + 27, 3, "other");
    EXPECT_TRUE(is_refused(study, {}, "ill (10 samples), other (3 samples) and well (17 samples)"));
    EXPECT_TRUE(is_refused(study, {.case_group = "other", .control_group = "ill"}, "'other' has 3 samples"));
    EXPECT_EQ(cohort_of(study, {.case_group = "ill", .control_group = "well"}).samples.size(), 27);
}

TEST(GeneChoice, SetsAsideGenesThatCannotBeTestedWithoutDisturbingTheOthers) {
    Matrix values = normal_matrix(60, 6, 2);
    const Groups expected = observed_groups(cohort_of(study_of(values.leftCols(2), 30)));
    values.col(2).head(30).setZero();
    values.col(3).setConstant(0.1);
    values.col(4).tail(20).setConstant(missing);
    values.col(5).head(28).setConstant(-3);
    const Cohort cohort = cohort_of(study_of(values, 30));
    EXPECT_EQ(cohort.genes_set_aside.size(), 3);
    EXPECT_TRUE(has_note(cohort, "constant in one group: g002"));
    ASSERT_EQ(cohort.silent_genes.size(), 1);
    EXPECT_EQ(cohort.silent_genes[0].gene, "g005");
    EXPECT_EQ(cohort.silent_genes[0].off_in, 1);
    EXPECT_EQ(largest_difference(observed_groups(cohort), expected), 0);
}

TEST(GeneChoice, MergesRepeatedNamesAndDropsUnnamedRows) {
    Matrix values = normal_matrix(20, 4, 3);
    values.col(2).array() += 5;
    Study study = study_of(values, 10);
    study.expression.genes = {"B", "", "B", "A"};
    const Cohort cohort = cohort_of(study);
    EXPECT_EQ(cohort.genes, (Texts{"A", "B"}));
    EXPECT_LT(largest_difference(cohort.values.col(1).cast<double>(), values.col(2)), 1e-5);
    EXPECT_TRUE(has_note(cohort, "1 row without a name") && has_note(cohort, "repeated rows of 1 gene (B)"));
}

TEST(GeneChoice, ListsMatchExactlyFirstThenByCaseAliasOrVersion) {
    Study study = study_of(normal_matrix(20, 5, 4), 10);
    study.expression.genes = {"ENSG01.4", "ENSG02.1", "MYC", "Myc", "TP53"};
    study.expression.aliases = {"ESR1", "GATA3", "", "", ""};
    study.genes = {"list.txt", {"ENSG01", "gata3", "Myc", "tp53", "NONE"}};
    study.regulators = {"tfs.txt", {"esr1", "OTHER"}};
    const Cohort cohort = cohort_of(study);
    EXPECT_EQ(cohort.genes, (Texts{"ENSG01.4", "ENSG02.1", "Myc", "TP53"}));
    EXPECT_TRUE(has_note(cohort, "Matched 4 of 5 names") && has_note(cohort, "3 of them in another letter case"));
    EXPECT_TRUE(cohort.space.allows(0, 1) && !cohort.space.allows(1, 0) && !cohort.space.allows_pair(1, 2));
    study.regulators->names = {"OTHER"};
    EXPECT_TRUE(is_refused(study, {}, "(OTHER) is among the genes in use (ENSG01.4"));
}

TEST(GeneChoice, ByVarianceTestOrPathway) {
    Matrix values = normal_matrix(60, 6, 5);
    values.rightCols(2) *= 9;
    values.topLeftCorner(30, 2).array() += 3;
    Study study = study_of(values, 30);
    study.gene_sets = {{"Cell cycle", "", {"g002", "g003"}}, {"Cell cycle checkpoints", "", {"g000"}}};
    EXPECT_EQ(cohort_of(study, {.top_variable = 2}).genes, (Texts{"g004", "g005"}));
    EXPECT_EQ(cohort_of(study, {.ttest = 1e-5}).genes, (Texts{"g000", "g001"}));
    EXPECT_EQ(cohort_of(study, {.pathway = "cell cycle"}).genes, (Texts{"g002", "g003"}));
    EXPECT_TRUE(is_refused(study, {.pathway = "cycle"}, "Choose from: Cell cycle and Cell cycle checkpoints"));
    EXPECT_TRUE(is_refused(study, {.ttest = 1e-200}, "Raise --ttest"));
}

TEST(Covariates, AreRemovedAndPermutationsStayWithinBatches) {
    Matrix values = normal_matrix(1200, 2, 6);
    const Vector age = normal_matrix(1200, 1, 7);
    const auto batch = [](int sample) { return sample < 200 ? 3 : 1 + sample % 2; };
    for (int sample = 0; sample < 1200; ++sample)
        values.row(sample).array() += 4 * (batch(sample) % 2) + 2 * age[sample];
    Study study = study_of(values, 600);
    add_column(study, "run", [&](int sample) { return std::to_string(batch(sample)); });
    add_column(study, "age", [&](int sample) { return std::to_string(age[sample]); });
    const Cohort cohort = cohort_of(study, {.covariates = {"run", "age"}});
    EXPECT_TRUE(has_note(cohort, "'run' as a factor with 3 levels") && has_note(cohort, "'age' as a number"));
    EXPECT_NEAR(correlation_in(observed_groups(cohort).cases(), 0, 1), 0, 0.12);
    EXPECT_GT(level_p_value(cohort), 0.01);
    const Labels labels = some_permutation(cohort, 0);
    std::array<int, 4> cases{};
    for (int sample = 0; sample < 1200; ++sample) cases[batch(sample)] += labels[sample];
    EXPECT_EQ(cases, (std::array{0, 200, 200, 200}));
    EXPECT_NE(labels, cohort.condition.groups);
}

TEST(Covariates, OfManyLevelsAreCentredToTheSameEffect) {
    Matrix values = normal_matrix(400, 3, 17);
    const Matrix effects = 3 * normal_matrix(40, 3, 18);
    const auto batch = [](int sample) { return (sample < 200 ? sample % 30 : 10 + sample % 30); };
    for (int sample = 0; sample < 400; ++sample) values.row(sample) += effects.row(batch(sample));
    values(7, 2) = missing;
    Study study = study_of(values, 200);
    add_column(study, "batch", [&](int sample) { return fmt::format("b{}", batch(sample)); });
    Options as_numbers;
    for (int level = 1; level < 40; ++level) {
        as_numbers.covariates.push_back(fmt::format("is_{}", level));
        add_column(study, as_numbers.covariates.back(),
                   [&](int sample) { return batch(sample) == level ? "0.5" : "0"; });
    }
    const Cohort centred = cohort_of(study, {.covariates = {"batch"}}), dense = cohort_of(study, as_numbers);
    EXPECT_LT(centred.design.covariates.cols(), 2);
    EXPECT_LT(largest_difference(observed_groups(centred), observed_groups(dense)), 1e-5);
    EXPECT_EQ(observed_groups(centred).each[0].worth, observed_groups(dense).each[0].worth);
    EXPECT_NEAR(level_p_value(centred), level_p_value(dense), 1e-9);
    EXPECT_LT((centred.values.col(0) - dense.values.col(0)).norm(), 1e-4);
}

TEST(Covariates, ThatLeaveNothingToCompareAreExplained) {
    Study study = study_of(normal_matrix(48, 3, 8), 24);
    add_column(study, "site", [](int sample) { return sample < 24 ? "north" : "south"; });
    add_column(study, "family", [](int sample) { return fmt::format("f{}", sample % 24); });
    add_column(study, "age", [](int sample) { return sample == 5 ? "90+" : std::to_string(sample); });
    add_column(study, "weight", [](int sample) { return sample == 5 ? "" : std::to_string(sample * 7 % 23); });
    add_column(study, "lab", [](int sample) { return std::to_string(sample / 12); });
    add_column(study, "day", [](int sample) { return std::to_string(sample / 6); });
    EXPECT_TRUE(is_refused(study, {.covariates = {"site"}}, "duplicates the groups"));
    EXPECT_TRUE(is_refused(study, {.covariates = {"family"}}, "--paired"));
    EXPECT_TRUE(is_refused(study, {.covariates = {"age"}}, "but also '90+'"));
    EXPECT_TRUE(has_note(cohort_of(study, {.covariates = {"weight"}}), "1 sample with no known weight (s0005)"));
    const Cohort nested = cohort_of(study, {.covariates = {"lab"}});
    EXPECT_TRUE(has_note(nested, "share next to no level of 'lab'"));
    EXPECT_TRUE(std::isnan(level_p_value(nested)));
    EXPECT_EQ(distinct_permutations(cohort_of(study, {.covariates = {"day"}})), 70);
}

TEST(Units, PairsSwapAndDonorsMoveWhole) {
    Study study = study_of(normal_matrix(40, 3, 9), 20);
    add_column(study, "match", [](int sample) { return std::to_string(sample % 20); });
    add_column(study, "source", [](int sample) { return std::to_string(sample / 5); });
    const Cohort paired = cohort_of(study, {.paired = "match"}), donors = cohort_of(study, {.unit = "source"});
    EXPECT_EQ(distinct_permutations(paired), 1 << 20);
    EXPECT_EQ(distinct_permutations(donors), 70);
    std::set<Labels> seen;
    for (int permutation = 0; permutation < 1000; ++permutation) {
        const Labels swapped = some_permutation(paired, permutation), moved = some_permutation(donors, permutation);
        for (int sample = 0; sample < 20; ++sample) ASSERT_NE(swapped[sample], swapped[sample + 20]);
        for (int sample = 0; sample < 40; ++sample) ASSERT_EQ(moved[sample], moved[sample - sample % 5]);
        seen.insert(moved);
    }
    EXPECT_EQ(seen.size(), 70);
    EXPECT_EQ(subsampled_groups(donors, 0.7, 1, 0).cases().rows(), 15);
    EXPECT_TRUE(is_refused(study, {.paired = "source"}, "pairs nothing"));
}

TEST(Units, RepeatedDonorsStopTheRunUntilTheUserDecides) {
    const auto with_column = [](const std::string& name, const std::function<std::string(int)>& cell) {
        Study study = study_of(normal_matrix(40, 3, 10), 20);
        add_column(study, name, cell);
        return study;
    };
    const auto in_fives = [](int sample) { return std::to_string(sample / 5); };
    EXPECT_TRUE(is_refused(with_column("Donor ID", in_fives), {}, "--unit 'Donor ID'"));
    EXPECT_TRUE(
        is_refused(with_column("patient", [](int k) { return std::to_string(k % 20); }), {}, "--paired 'patient'"));
    EXPECT_GT(distinct_permutations(cohort_of(with_column("donor", in_fives), {.unit = "none"})), 1e11);
    EXPECT_NO_THROW(cohort_of(with_column("donor_age", in_fives)));
    EXPECT_TRUE(
        has_note(cohort_of(with_column("patient", [](int k) { return std::to_string(k % 39); })), "few repeats"));
}

TEST(DifferentialExpression, MatchesRsTTestsOnStudentsSleepData) {
    Matrix values = normal_matrix(20, 2, 11);
    values.col(0) << 0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2, 1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6,
        3.4;
    Study study = study_of(values, 10);
    add_column(study, "match", [](int sample) { return std::to_string(sample % 10); });
    EXPECT_NEAR(differential_expression(cohort_of(study)).get<Numbers>("expression_difference")[0], -1.58, 1e-9);
    EXPECT_NEAR(level_p_value(cohort_of(study)), 0.07939, 1e-5);
    EXPECT_NEAR(level_p_value(cohort_of(study, {.paired = "match"})), 0.002833, 1e-6);

    Study repeated = study_of(values.replicate(3, 1), 0);
    repeated.samples.columns[0] = cells_of(60, [](int sample) { return sample % 20 < 10 ? "ill" : "well"; });
    add_column(repeated, "donor", [](int sample) { return std::to_string(sample % 20); });
    EXPECT_NEAR(level_p_value(cohort_of(repeated, {.unit = "donor"})), 0.07939, 1e-5);
}

TEST(Platforms, ShareTheirGenesSamplesAndRelabelling) {
    const Matrix values = normal_matrix(30, 4, 12);
    Study study = study_of(values, 15);
    study.platforms = {expression_of(values.topLeftCorner(29, 3) * 2)};
    const Groups groups = permuted_groups(cohort_of(study), 1, 0);
    EXPECT_EQ(groups.genes(), 3);
    EXPECT_EQ(groups.control().rows(), 14);
    EXPECT_EQ(largest_difference(groups, groups.platforms.at(0)), 0);
}

TEST(Omics, AGenesOwnFeatureIsRemovedFromItAndOthersAreSources) {
    Matrix values = normal_matrix(1000, 3, 13), features = normal_matrix(1000, 3, 14);
    features.col(0).tail(500).setZero();
    features.col(1) = features.col(0);
    values.leftCols(2) += 2 * features.leftCols(2);
    Study study = study_of(values, 500);
    EXPECT_GT(correlation_change(observed_groups(cohort_of(study)), 0, 1), 0.7);
    study.omics = {{"cnv", expression_of(features)}, {"protein", expression_of(values.leftCols(1))}};
    study.omics[0].features.genes[2] = "MIR21";
    const Cohort cohort = cohort_of(study);
    EXPECT_EQ(cohort.genes, (Texts{"MIR21", "g000", "g001", "g002", "protein:g000"}));
    EXPECT_TRUE(cohort.space.allows(0, 1) && !cohort.space.allows(1, 0) && !cohort.space.allows_pair(0, 4));
    const Groups groups = observed_groups(cohort);
    EXPECT_NEAR(correlation_change(groups, 1, 2), 0, 0.15);
    ASSERT_EQ(groups.cis_effects.size(), 2);
    EXPECT_EQ(groups.cis_effects[1].source, "cnv:g001");
    EXPECT_EQ(groups.cis_effects[1].gene, 2);
    EXPECT_NEAR(groups.cis_effects[1].correlations[1], 0.89, 0.03);
    EXPECT_EQ(groups.cis_effects[1].correlations[0], 0);
}

TEST(Omics, InteractionsAreFurtherTermsOfTheGene) {
    Matrix values = normal_matrix(1000, 8, 15);
    const Matrix methylation = normal_matrix(1000, 1, 16);
    values.col(0) += values.col(5);
    values.col(0).head(500) += values.col(5).head(500).cwiseProduct(methylation.col(0).head(500));
    Study study = study_of(values, 500);
    study.omics = {{"methylation", expression_of(methylation)}};
    const CisEffect term = observed_groups(cohort_of(study, {.interactions = true})).cis_effects.at(1);
    EXPECT_EQ(term.source, "methylation:g000*g005");
    EXPECT_GT(term.correlations[1], 0.4);
    EXPECT_NEAR(term.correlations[0], 0, 0.15);
}

}  // namespace
}  // namespace rewired::test
