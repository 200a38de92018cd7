#include "numeric/distributions.hpp"
#include "study/prepare/scale.hpp"
#include "study/support.hpp"

namespace rewired::test {
namespace {

Vector slow_normal_scores(const Vector& values) {
    const auto known = static_cast<double>(values.size() - values.array().isNaN().count());
    Vector scores = values.unaryExpr([&](double value) {
        const double middle = (values.array() < value).count() + (values.array() == value).count() / 2.0;
        return std::isnan(value) ? 0 : normal_quantile(middle / known);
    });
    scores.array() -= scores.mean();
    return scores * std::sqrt(scores.size()) / scores.norm();
}

/// Genes 0 and 1 have a correlation of 0.8 in both groups.
Matrix correlated_pair(int samples, int genes, std::uint64_t seed) {
    Matrix values = normal_matrix(samples, genes, seed);
    values.col(1) = 0.8 * values.col(0) + 0.6 * values.col(1);
    return values;
}

TEST(NormalScores, MatchTheSlowVersionWithTiesAndMissingCells) {
    Matrix values = normal_matrix(100, 3, 1);
    values.col(1) = values.col(1).unaryExpr([](double value) { return value > 0 ? std::ceil(2 * value) : value; });
    values(3, 2) = values(70, 2) = missing;
    const Groups groups = observed_groups(cohort_of(study_of(values, 50)));
    for (const int gene : {0, 1, 2}) {
        const double tolerance = gene == 2 ? 0.02 : 1e-6;
        EXPECT_LT(
            largest_difference(groups.cases().col(gene).cast<double>(), slow_normal_scores(values.col(gene).head(50))),
            tolerance);
        EXPECT_LT(largest_difference(groups.control().col(gene).cast<double>(),
                                     slow_normal_scores(values.col(gene).tail(50))),
                  tolerance);
    }
}

TEST(NormalScores, OfAPermutationAreThoseOfThePooledGroups) {
    const Cohort cohort = cohort_of(study_of(normal_matrix(48, 4, 2), 16));
    Matrix pooled(48, 4);
    for (Index gene = 0; gene < 4; ++gene) {
        const Vector values = cohort.values.col(gene).cast<double>();
        for (int row = 0; row < 48; ++row) {
            const Vector group = row < 16 ? Vector(values.head(16)) : Vector(values.tail(32));
            pooled(row, gene) = ((group.array() < values[row]).count() + 0.5) / group.size();
        }
    }
    const GroupRows rows = permuted_labelling(cohort, 7, 3).rows;
    const Groups groups = permuted_groups(cohort, 7, 3);
    for (Index gene = 0; gene < 4; ++gene) {
        EXPECT_LT(largest_difference(groups.cases().col(gene).cast<double>(),
                                     slow_normal_scores(gather(pooled.col(gene), rows[1]))),
                  1e-6);
    }
}

TEST(NormalScores, IgnoreAMonotoneChangeOfScaleInEitherGroup) {
    const Matrix values = normal_matrix(60, 5, 3);
    Matrix changed = values;
    changed.topRows(25) = changed.topRows(25).array().exp() * 3 - 40;
    EXPECT_EQ(largest_difference(permuted_groups(cohort_of(study_of(values, 25)), 1, 0),
                                 permuted_groups(cohort_of(study_of(changed, 25)), 1, 0)),
              0);
}

TEST(Values, SurviveExtremeScalesAndOffsets) {
    const Matrix values = normal_matrix(40, 4, 4);
    Matrix extreme = values;
    extreme.col(0) *= 1e150;
    extreme.col(1) *= 1e-170;
    extreme.col(2).array() += 1e9;
    extreme.col(3) *= 1e300;
    for (const char* transform : {"normal", "none"}) {
        const Cohort plain = cohort_of(study_of(values, 20), {.transform = transform});
        const Cohort cohort = cohort_of(study_of(extreme, 20), {.transform = transform});
        EXPECT_LT(largest_difference(observed_groups(cohort), observed_groups(plain)), 1e-5);
        for (int gene = 0; gene < 4; ++gene) {
            EXPECT_GT(cohort.values.col(gene).cast<double>().normalized().dot(values.col(gene).normalized()), 0.9);
            EXPECT_NEAR(differential_expression(cohort).get<Numbers>("expression_p_value")[gene],
                        differential_expression(plain).get<Numbers>("expression_p_value")[gene], 1e-5);
        }
    }
    extreme(5, 1) = -std::numeric_limits<double>::infinity();
    EXPECT_TRUE(is_refused(study_of(extreme, 20), {}, "'g001' is -inf in sample 's0005'. The likely cause"));
}

TEST(Values, DependNeitherOnOrderNorOnStorageNorOnWhichGroupIsTheCase) {
    const Matrix counts = sequenced(normal_matrix(60, 120, 5));
    Study study = study_of(counts, 25), reversed = study_of(counts.reverse(), 25);
    study.expression.genes[1] = study.expression.genes[0];
    reversed.expression.genes.assign(study.expression.genes.rbegin(), study.expression.genes.rend());
    std::ranges::reverse(reversed.expression.samples);
    std::ranges::reverse(reversed.samples.columns[0]);
    Study sparse = study;
    sparse.expression.values.clear();
    for (Index cell = 0; cell < counts.size(); ++cell) {
        if (cell % 60 == 0) sparse.expression.gene_starts.push_back(std::ssize(sparse.expression.values));
        if (counts(cell) == 0) continue;
        sparse.expression.values.push_back(counts(cell));
        sparse.expression.sample_indices.push_back(static_cast<int>(cell % 60));
    }
    sparse.expression.gene_starts.push_back(std::ssize(sparse.expression.values));
    const std::string bytes = cohort_to_bytes(cohort_of(study));
    EXPECT_TRUE(bytes == cohort_to_bytes(cohort_of(reversed)));
    EXPECT_TRUE(bytes == cohort_to_bytes(cohort_of(sparse)));

    const Groups swapped = permuted_groups(cohort_of(study, {.case_group = "well"}), 1, 2);
    EXPECT_EQ(largest_difference(permuted_groups(cohort_from_bytes(bytes), 1, 2),
                                 Groups::of_two(swapped.control(), swapped.cases())),
              0);
}

TEST(Values, MoreZerosInOneGroupDoNotChangeACorrelation) {
    Matrix values = correlated_pair(8000, 2, 6);
    values.topRows(4000) = (values.topRows(4000).array() - 0.4).max(0);
    values.bottomRows(4000) = (values.bottomRows(4000).array() + 1).max(0);
    const Cohort cohort = cohort_of(study_of(values, 4000));
    EXPECT_NEAR(correlation_change(observed_groups(cohort), 0, 1), 0, 0.06);
    // The zeros of the two groups are one tie, or they would sort every gene by the old group.
    const Samples permuted = permuted_groups(cohort, 1, 0).cases();
    EXPECT_GT((permuted.col(0).array() == permuted.col(0).minCoeff()).count(), 0.6 * 4000);
}

TEST(Values, MissingCellsInOneGroupDoNotChangeACorrelation) {
    const Matrix noise = normal_matrix(4000, 40, 8);
    Matrix scattered = correlated_pair(8000, 40, 7), by_sample = scattered, too_low = scattered;
    for (Index cell = 0; cell < noise.size(); ++cell) {
        const Index row = cell % 4000, gene = cell / 4000;
        if (noise(cell) > 0.3) scattered(row, gene) = missing;
        if (row % 3 == 0 && noise(cell) > -0.8) by_sample(row, gene) = missing;
        if (too_low(row, gene) < -0.3) too_low(row, gene) = missing;
    }
    for (const Matrix* values : {&scattered, &by_sample, &too_low}) {
        const Cohort cohort = cohort_of(study_of(*values, 4000));
        EXPECT_NEAR(correlation_change(observed_groups(cohort), 0, 1), 0, 0.05);
        EXPECT_EQ(has_note(cohort, "by being low"), values == &too_low);
    }
}

TEST(Values, AGeneThatBecomesConstantInASubsampleIsAllZero) {
    Matrix values = normal_matrix(16, 2, 9);
    values.col(0).setZero();
    values(0, 0) = values(1, 0) = values(8, 0) = values(9, 0) = 0.5;
    for (const char* transform : {"normal", "none"}) {
        const Cohort cohort = cohort_of(study_of(values, 8), {.transform = transform});
        int constant = 0;
        for (int subsample = 0; subsample < 30; ++subsample) {
            const Samples cases = subsampled_groups(cohort, 0.5, 1, subsample).cases();
            ASSERT_EQ(cases.rows(), 4);
            constant += static_cast<int>(cases.col(0).isZero(0));
            EXPECT_NEAR(correlation_in(cases, 0, 0), cases.col(0).isZero(0) ? 0 : 1, 1e-6);
            EXPECT_NEAR(correlation_in(cases, 1, 1), 1, 1e-6);
        }
        EXPECT_GT(constant, 0);
    }
}

TEST(Counts, AreToldFromOtherValues) {
    const Matrix logs = normal_matrix(30, 200, 10) * 2.5 + Matrix::Constant(30, 200, 3), counts = sequenced(logs);
    Matrix estimated = counts;
    estimated.leftCols(120) *= 1.037;
    EXPECT_TRUE(looks_like_counts(expression_of(counts)));
    EXPECT_TRUE(looks_like_counts(expression_of(estimated)));
    EXPECT_TRUE(looks_like_counts(expression_of(counts * 1.037)));
    EXPECT_FALSE(looks_like_counts(expression_of(logs)));
    EXPECT_FALSE(looks_like_counts(expression_of(logs.array().exp())));
    EXPECT_FALSE(looks_like_counts(expression_of(counts / 37.3)));
    EXPECT_FALSE(looks_like_counts(expression_of(counts.array().log1p())));
    EXPECT_TRUE(is_refused(study_of(logs, 15), {.scale = "counts"}, "cannot be negative"));
}

TEST(Counts, AreRestoredFromNormalisedSingleCells) {
    const Matrix counts = sequenced(normal_matrix(40, 300, 11));
    const Matrix shares = counts.array().colwise() / counts.rowwise().sum().array();
    Expression normalised = expression_of((shares * 1e4).array().log1p());
    ASSERT_TRUE(restore_counts(normalised));
    EXPECT_EQ(normalised.values, expression_of(counts).values);
    Expression other = expression_of(normal_matrix(40, 300, 12).cwiseMax(0));
    EXPECT_FALSE(restore_counts(other));
}

TEST(Counts, AreRestoredFromOtherLogarithms) {
    const Matrix counts = sequenced(1.5 * normal_matrix(40, 300, 11));
    const Eigen::ArrayXXd voom = (counts.array() + 0.5).colwise() / counts.rowwise().sum().array();
    for (const Matrix& logs : {Matrix((counts.array() + 1).log10()), Matrix((1e6 * voom).log2())}) {
        Expression expression = expression_of(logs);
        ASSERT_TRUE(restore_counts(expression));
        EXPECT_EQ(expression.values, expression_of(counts).values);
    }
    Expression rounded = expression_of((100 * normal_matrix(40, 300, 12)).array().round().max(0) / 100);
    EXPECT_FALSE(restore_counts(rounded));
}

TEST(Counts, DepthComesFromAllGenesAndNotFromOneAbundantGene) {
    for (const double level : {5.0, 0.0}) {
        Matrix logs = normal_matrix(400, 300, 13) * 0.7;
        logs.col(299) = logs.col(299) * 2 + Vector::Constant(400, 7);
        logs.colwise() += 0.5 * normal_matrix(400, 1, 14).col(0) + Vector::Constant(400, level);
        Study study = study_of(sequenced(logs), 200);
        study.genes = {"list", {"g000", "g001"}};
        const Groups groups = observed_groups(cohort_of(study));
        EXPECT_NEAR(correlation_in(groups.cases(), 0, 1) + correlation_in(groups.control(), 0, 1), 0, 0.25);
    }
}

TEST(Counts, FewerReadsInOneGroupDoNotChangeACorrelation) {
    Matrix logs = correlated_pair(4000, 100, 15);
    logs.topRows(2000).array() += 1.5;
    logs.topLeftCorner(2000, 2).array() += 1.5;
    const Cohort cohort = cohort_of(study_of(sequenced(logs), 2000));
    EXPECT_NEAR(correlation_change(observed_groups(cohort), 0, 1), 0, 0.07);
    EXPECT_GT(correlation_in(observed_groups(cohort).cases(), 0, 1), 0.3);
}

TEST(Counts, ThinningOpensNoGapWhereAGeneIsOnOrOffInOneGroup) {
    Matrix logs = normal_matrix(2000, 100, 16) * 0.3;
    const Vector activity = normal_matrix(2000, 1, 17);
    for (int row = 0; row < 2000; ++row) {
        const double switched = row % 10 == 0 ? 1.5 : -8;
        logs.row(row).head(2).setConstant(row < 1000 ? switched : 1.3 + 0.5 * activity[row]);
    }
    EXPECT_GT(correlation_in(observed_groups(cohort_of(study_of(sequenced(logs), 1000))).control(), 0, 1), 0.4);
}

}  // namespace
}  // namespace rewired::test
