#include <set>

#include "study/support.hpp"

namespace rewired::test {
namespace {

/// Consecutive blocks of samples, of these names and sizes.
Study study_in(const Matrix& values, const std::vector<std::pair<std::string, int>>& groups) {
    Study study = study_of(values, 0);
    Texts& cells = study.samples.columns[0];
    cells.clear();
    for (const auto& [name, size] : groups) cells.insert(cells.end(), size, name);
    return study;
}

Study study_along(const Matrix& values, const Vector& trait) {
    Study study = study_of(values, 0);
    add_column(study, "age", [&](int sample) { return fmt::format("{}", trait[sample]); });
    return study;
}

std::vector<int> group_sizes(const Cohort& cohort) {
    return level_sizes(cohort.condition.groups);
}

double first_level_test(const Cohort& cohort, const std::string& column) {
    return differential_expression(cohort).get<Numbers>("expression_" + column)[0];
}

double z_of_change(const Groups& groups, int a, int b) {
    const double change =
        std::atanh(correlation_in(groups.cases(), a, b)) - std::atanh(correlation_in(groups.control(), a, b));
    return change / std::sqrt(1 / (groups.effective_cases() - 3) + 1 / (groups.effective_controls() - 3));
}

TEST(PooledGroups, AreTheSameAsGroupsPooledInTheTable) {
    const Matrix values = normal_matrix(50, 4, 1);
    const Study study = study_in(values, {{"a", 10}, {"b", 10}, {"c", 14}, {"d", 16}});
    const Groups expected = permuted_groups(cohort_of(study_of(values, 20)), 1, 0);
    for (const char* control : {"rest", "d, c"}) {
        const Cohort cohort = cohort_of(study, {.case_group = "b,A", .control_group = control});
        EXPECT_EQ(largest_difference(permuted_groups(cohort, 1, 0), expected), 0);
        EXPECT_EQ(cohort.condition.levels, (Texts{control[0] == 'r' ? "rest" : "c,d", "a,b"}));
    }
    EXPECT_EQ(cohort_of(study, {.case_group = "a,b,c"}).condition.levels[0], "d");
    EXPECT_TRUE(is_refused(study, {.case_group = "a,b"}, "say which groups"));
    EXPECT_TRUE(is_refused(study, {.case_group = "a,b", .control_group = "b,c"}, "are both 'b'"));
    EXPECT_TRUE(is_refused(study, {.case_group = "a,b,c,d", .control_group = "rest"}, "no group is left"));
    EXPECT_TRUE(is_refused(study, {.case_group = "a,x", .control_group = "rest"}, "no group 'x'"));
}

TEST(PooledGroups, YieldToAGroupOfThatName) {
    const Study study = study_in(normal_matrix(50, 3, 2), {{"a", 8}, {"b", 9}, {"a,b", 10}, {"rest", 11}, {"all", 12}});
    EXPECT_EQ(group_sizes(cohort_of(study, {.case_group = "a,b", .control_group = "rest"})), (std::vector{11, 10}));
    EXPECT_EQ(group_sizes(cohort_of(study, {.case_group = "b,a", .control_group = "a,b,all"})), (std::vector{22, 17}));
    EXPECT_EQ(group_sizes(cohort_of(study, {.groups = {"all", "a", "b", "rest"}})), (std::vector{12, 10, 11}));
}

TEST(SeveralGroups, AreEachScoredAsTheyWouldBeInAPair) {
    const Study study = study_in(normal_matrix(63, 4, 3), {{"a", 15}, {"b", 20}, {"c", 25}, {"tiny", 3}});
    const Cohort cohort = cohort_of(study, {.groups = {"all"}});
    EXPECT_EQ(cohort.condition.levels, (Texts{"a", "b", "c"}));
    EXPECT_TRUE(has_note(cohort, "tiny"));
    const Groups all = observed_groups(cohort);
    EXPECT_EQ(largest_difference(Groups::of_two(all.each[2].values, all.each[0].values),
                                 observed_groups(cohort_of(study, {.case_group = "c", .control_group = "a"}))),
              0);
    EXPECT_EQ(subsampled_groups(cohort, 0.8, 1, 0).each[1].rows.size(), 16);
    EXPECT_TRUE(is_refused(study, {.groups = {"a", "tiny"}}, "'tiny' has 3 samples"));
    EXPECT_TRUE(is_refused(study, {.groups = {"a"}}, "two groups or more"));
    EXPECT_TRUE(is_refused(study, {.case_group = "a", .groups = {"all"}}, "Give only one"));
}

TEST(SeveralGroups, DonorsMoveWholeAndMatchedSamplesReorderTheirOwnLabels) {
    Study study = study_in(normal_matrix(24, 3, 4), {{"a", 8}, {"b", 8}, {"c", 8}});
    add_column(study, "match", [](int sample) { return std::to_string(sample % 8); });
    add_column(study, "source", [](int sample) { return std::to_string(sample / 4); });
    const Cohort matched = cohort_of(study, {.groups = {"all"}, .paired = "match"});
    const Cohort donors = cohort_of(study, {.groups = {"all"}, .unit = "source"});
    EXPECT_EQ(distinct_permutations(matched), std::pow(6, 8));
    EXPECT_EQ(distinct_permutations(donors), 90);
    std::set<std::vector<int>> orders, dealt;
    for (int permutation = 0; permutation < 1000; ++permutation) {
        const std::vector<int> own = permuted_labelling(matched, 1, permutation).groups;
        ASSERT_EQ((std::set{own[3], own[11], own[19]}).size(), 3);
        orders.insert({own[3], own[11], own[19]});
        dealt.insert(permuted_labelling(donors, 1, permutation).groups);
    }
    EXPECT_EQ(orders.size(), 6);
    EXPECT_EQ(dealt.size(), 90);
}

TEST(SeveralGroups, AreMadeAlikeInFloorsGapsAndCoverage) {
    Matrix values = normal_matrix(6000, 100, 5);
    values.col(1) = 0.8 * values.col(0) + 0.6 * values.col(1);
    Matrix floored = values.leftCols(2), gapped = floored, logs = values.array() + 2;
    floored.middleRows(2000, 2000) = floored.middleRows(2000, 2000).cwiseMax(1);
    for (int row = 4000; row < 6000; row += 3) gapped(row, 0) = missing;
    logs.topLeftCorner(2000, 2).array() -= 2.5;
    for (const Matrix& flawed : {floored, gapped, sequenced(logs)}) {
        const Groups groups =
            observed_groups(cohort_of(study_in(flawed, {{"a", 2000}, {"b", 2000}, {"c", 2000}}), {.groups = {"all"}}));
        for (const int group : {1, 2})
            EXPECT_NEAR(correlation_in(groups.each[group].values, 0, 1), correlation_in(groups.control(), 0, 1), 0.07);
    }
}

TEST(SeveralGroups, DifferInExpressionByWelchsAndHotellingsTests) {
    Matrix values = normal_matrix(30, 2, 6);
    values.col(0) << 4.17, 5.58, 5.18, 6.11, 4.5, 4.61, 5.17, 4.53, 5.33, 5.14, 4.81, 4.17, 4.41, 3.59, 5.87, 3.83,
        6.03, 4.89, 4.32, 4.69, 6.31, 5.12, 5.54, 5.5, 5.37, 5.29, 4.92, 6.15, 5.8, 5.26;
    Study study = study_in(values, {{"a", 10}, {"b", 10}, {"c", 10}});
    add_column(study, "match", [](int sample) { return std::to_string(sample % 10); });
    // R's oneway.test on its PlantGrowth data.
    EXPECT_NEAR(first_level_test(cohort_of(study, {.groups = {"all"}}), "p_value"), 0.01739, 1e-5);
    EXPECT_NEAR(first_level_test(cohort_of(study, {.groups = {"all"}}), "difference"), 0.865, 1e-9);

    const Matrix table = values.col(0).reshaped(10, 3);
    const Matrix changes = table.rightCols(2).colwise() - table.col(0);
    const Matrix centred = changes.rowwise() - changes.colwise().mean();
    const Matrix s = centred.transpose() * centred / 9;
    const double a = changes.col(0).mean(), b = changes.col(1).mean();
    const double t2 =
        10 * (a * a * s(1, 1) - 2 * a * b * s(0, 1) + b * b * s(0, 0)) / (s(0, 0) * s(1, 1) - s(0, 1) * s(0, 1));
    EXPECT_NEAR(first_level_test(cohort_of(study, {.groups = {"c", "a", "b"}, .paired = "match"}), "p_value"),
                std::pow(1 + t2 / 9, -4), 1e-9);
}

TEST(LevelTests, RejectATwentiethOfNullGenesWhateverTheDesign) {
    const Vector age = normal_matrix(90, 1, 7),
                 purity = normal_matrix(90, 1, 8).col(0) + Vector::LinSpaced(90, -2, 2) + age;
    Matrix values = normal_matrix(90, 3000, 9) + purity * normal_matrix(1, 3000, 10);
    Study study = study_in(values, {{"a", 20}, {"b", 30}, {"c", 40}});
    add_column(study, "age", [&](int sample) { return std::to_string(age[sample]); });
    add_column(study, "purity", [&](int sample) { return std::to_string(purity[sample]); });
    for (const Options& options :
         {Options{.groups = {"all"}, .covariates = {"purity"}}, Options{.trait = "age", .covariates = {"purity"}}}) {
        const Numbers p = differential_expression(cohort_of(study, options)).get<Numbers>("expression_p_value");
        EXPECT_NEAR(std::ranges::count_if(p, [](double value) { return value < 0.05; }) / 3000.0, 0.05, 0.02);
    }
}

TEST(Spreads, FollowEachGroupDespiteSkewAndOutliers) {
    Matrix values = normal_matrix(4000, 4, 11);
    values.topLeftCorner(2000, 2) *= 1.5;
    values.col(1) = (values.col(1) + 2 * Vector::LinSpaced(4000, 1, 0).array().round().matrix()).array().exp();
    values(0, 2) = 1e6;
    const Cohort cohort = cohort_of(study_of(values, 2000));
    const Groups groups = observed_groups(cohort);
    const Eigen::ArrayXf ratios = groups.each[1].spread.array() / groups.each[0].spread.array();
    EXPECT_NEAR(ratios[0], 1.5, 0.08);
    EXPECT_NEAR(ratios[1], 1.5, 0.15);
    EXPECT_NEAR(ratios[2], 1, 0.05);
    EXPECT_EQ(permuted_groups(cohort, 1, 0).each[0].spread.size(), 0);
}

TEST(Trait, GivesTheRelationAtEachGroupsWeightedMean) {
    const Vector age = Vector::LinSpaced(20001, 20, 80);
    Matrix values = normal_matrix(20001, 2, 12);
    const Eigen::ArrayXd relation = (age.array() - 40) / 80;
    values.col(1) = relation * values.col(0).array() + (1 - relation.square()).sqrt() * values.col(1).array();
    values.col(0) += 0.1 * age;
    const Cohort cohort = cohort_of(study_along(values, age), {.trait = "age"});
    const TraitSummary summary = trait_summary(cohort.condition);
    EXPECT_NEAR(summary.low, 26, 1e-9);
    EXPECT_NEAR(summary.high, 74, 1e-9);
    const Groups groups = observed_groups(cohort);
    for (const int side : {0, 1}) {
        EXPECT_NEAR(summary.weighted_means[side], 30 + 40 * side, 0.01);
        EXPECT_NEAR(correlation_in(groups.each[side].values, 0, 1), (summary.weighted_means[side] - 40) / 80, 0.03);
        EXPECT_NEAR(groups.each[side].worth, 0.75, 0.01);
    }
    EXPECT_NEAR(first_level_test(cohort, "difference"), 4.8, 0.05);
}

TEST(Trait, LevelsAndSpreadsThatFollowItLeaveTheScoresOfEdgesAsInAPermutation) {
    constexpr int samples = 200, genes = 120;
    const Vector normal = normal_matrix(samples, 1, 13);
    for (const Vector& age : {normal, Vector((0.7 * normal).array().exp()), Vector(normal.array().round())}) {
        const Eigen::ArrayXd x = (age.array() - age.mean()) / std::sqrt((age.array() - age.mean()).square().mean());
        Matrix values = normal_matrix(samples, genes, 14);
        for (int gene = 0; gene < genes; ++gene) {
            const std::array<Eigen::ArrayXd, 4> levels = {3 * x, x.square(), 3 * x.tanh(), 2 * x.sin()};
            const std::array<Eigen::ArrayXd, 3> spreads = {(0.5 * x).exp(), 0.5 + x.abs(), 1 + 0 * x};
            values.col(gene) = values.col(gene).array() * spreads[gene % 3] + levels[gene % 4];
        }
        // Further rows put the assay's background far below, so that no gene counts as off at one end.
        Study study = study_along(side_by_side(values, normal_matrix(samples, genes / 2, 15).array() - 100), age);
        study.genes = {"list", Texts(study.expression.genes.begin(), study.expression.genes.begin() + genes)};
        const Cohort cohort = cohort_of(study, {.trait = "age"});
        ASSERT_EQ(cohort.genes.size(), genes);
        const auto mean_square = [&](const Groups& groups) {
            double squares = 0;
            for (int a = 0; a < groups.genes(); ++a) {
                for (int b = 0; b < a; ++b) squares += std::pow(z_of_change(groups, a, b), 2);
            }
            return squares / (groups.genes() * (groups.genes() - 1) / 2.0);
        };
        double permuted = 0;
        for (int permutation = 0; permutation < 10; ++permutation)
            permuted += mean_square(permuted_groups(cohort, 1, permutation)) / 10;
        EXPECT_NEAR(permuted, 1, 0.12);
        EXPECT_NEAR(mean_square(observed_groups(cohort)) / permuted, 0.95, 0.1);
    }
}

TEST(Trait, MovesWithWholeDonorsOrWithinThem) {
    const Matrix values = normal_matrix(60, 3, 15);
    Study study = study_along(values, Vector::LinSpaced(60, 0, 19.99).array().floor());
    add_column(study, "source", [](int sample) { return std::to_string(sample / 3); });
    add_column(study, "day", [](int sample) { return std::to_string(sample % 3 * (sample % 3)); });
    const Labelling moved = permuted_labelling(cohort_of(study, {.trait = "age", .unit = "source"}), 1, 0);
    const Labelling reordered = permuted_labelling(cohort_of(study, {.trait = "day", .paired = "source"}), 1, 0);
    for (int sample = 0; sample < 60; ++sample) {
        EXPECT_EQ(moved.weights[sample], moved.weights[sample - sample % 3]);
        EXPECT_EQ(reordered.taken_from[sample] / 3, sample / 3);
    }
    EXPECT_TRUE(is_refused(study, {.trait = "age", .paired = "source"}, "pairs nothing"));
}

TEST(Trait, ThatCannotBeUsedIsExplained) {
    Study study = study_along(normal_matrix(40, 3, 16), Vector::LinSpaced(40, 1, 40));
    add_column(study, "dose", [](int sample) { return sample < 3 ? "1000" : "1"; });
    add_column(study, "weight", [](int sample) { return sample == 5 ? "NA" : fmt::format("{},5", sample); });
    EXPECT_TRUE(is_refused(study, {.trait = "group"}, "must hold numbers, but has 'well'"));
    EXPECT_TRUE(is_refused(study, {.trait = "dose"}, "above its mean in 3 samples"));
    EXPECT_TRUE(is_refused(study, {.trait = "age", .covariates = {"age"}}, "is the trait"));
    EXPECT_TRUE(has_note(cohort_of(study, {.trait = "weight"}), "1 sample with no known weight (s0005)"));
}

TEST(Within, GivesWhatEachLevelWouldAloneAndSaysWhichWereSkipped) {
    const Matrix counts = sequenced(normal_matrix(90, 30, 17).array() + 3);
    Study study = study_of(counts, 45);
    const Texts types = {"B", "T", "B", "T", "B", "T", "B", "rare", "NA"};
    add_column(study, "type", [&](int sample) { return types[sample % 9]; });
    const std::vector<Cohort> cohorts = assemble_cohorts(study, {.case_group = "ill", .within = "type"});
    ASSERT_EQ(cohorts.size(), 2);
    for (const Cohort& cohort : cohorts) {
        Study alone = study;
        for (int sample = 0; sample < 90; ++sample) {
            if (types[sample % 9] != cohort.name) alone.samples.columns[0][sample] = "";
        }
        EXPECT_EQ(largest_difference(permuted_groups(cohort, 1, 0), permuted_groups(cohort_of(alone), 1, 0)), 0);
        EXPECT_EQ(cohort.levels_set_aside.at(0).names, Texts{"rare"});
        EXPECT_TRUE(has_note(cohort, "Skipped rare of 'type': group 'ill' has 5 samples"));
        EXPECT_TRUE(has_note(cohort, "10 samples with no known type"));
        EXPECT_EQ(cohort.sample_table.get<Texts>("type"), Texts(cohort.samples.size(), cohort.name));
    }
    add_column(study, "plate", [](int sample) { return std::to_string(sample % 9); });
    EXPECT_TRUE(is_refused(study, {.within = "plate"}, "no level of 'plate' can be compared"));
    EXPECT_TRUE(is_refused(study, {.within = "group"}, "what is compared"));
}

TEST(Omics, TakeTheirRoleFromWhatIsStatedAndNotFromPartOfTheName) {
    const auto acts_in_cis = [](const std::string& name) {
        Study study = study_of(normal_matrix(40, 3, 18), 20);
        study.omics = {{name, expression_of(normal_matrix(40, 1, 19))}};
        return cohort_of(study).plan.removes_own_features;
    };
    for (const char* name : {"cnv", "cnv_protocol2", "readthrough", "protein:cis"})
        EXPECT_TRUE(acts_in_cis(name)) << name;
    for (const char* name : {"protein", "RPPA", "adt", "phospho", "mass_spec:source"})
        EXPECT_FALSE(acts_in_cis(name)) << name;
    EXPECT_THROW(acts_in_cis("cnv:trans"), InputError);
}

}  // namespace
}  // namespace rewired::test
