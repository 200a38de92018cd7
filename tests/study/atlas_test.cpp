#include "study/support.hpp"

namespace rewired::test {
namespace {

constexpr int atlas_cells = 40'000, atlas_donors = 8;

/// Genes 0 and 1 go together more in each further donor, and gene 3 is twice gene 2.
Study small_atlas() {
    Matrix values = normal_matrix(atlas_cells, 5, 1);
    const auto donor = [](int cell) { return cell / (atlas_cells / atlas_donors); };
    for (int cell = 0; cell < atlas_cells; ++cell) {
        const double relation = 0.1 * donor(cell);
        values(cell, 1) = relation * values(cell, 0) + std::sqrt(1 - relation * relation) * values(cell, 1);
        values(cell, 1) += donor(cell) % 3;
    }
    values.col(3) = 2 * values.col(2);
    Study study = study_of(values, atlas_cells / 2);
    study.expression.samples = cells_of(atlas_cells, [](int cell) { return fmt::format("c{:05}", cell); });
    add_column(study, "donor", [&](int cell) { return std::to_string(donor(cell)); });
    add_column(study, "age", [&](int cell) { return std::to_string(donor(cell) * donor(cell)); });
    return study;
}

void expect_same_products(const Groups& summed, const Groups& held) {
    for (std::size_t k = 0; k < held.each.size(); ++k) {
        const Group &a = summed.each[k], &b = held.each[k];
        EXPECT_LT(a.values.rows(), 10);
        EXPECT_LT(a.values.colwise().sum().norm(), 1e-4);
        EXPECT_NEAR(a.effective() / b.effective(), 1, 0.01);
        for (int first = 0; first < 5; ++first) {
            // A fold alone would be off by 0.007.
            for (int second = 0; second <= first; ++second)
                EXPECT_NEAR(correlation_in(a.values, first, second), correlation_in(b.values, first, second), 0.002);
        }
    }
}

TEST(Atlas, SumsGiveTheCorrelationsOfAllCellsUnderEveryLabelling) {
    const Study study = small_atlas();
    for (const Options& options :
         {Options{.case_group = "ill", .unit = "donor"}, Options{.trait = "age", .unit = "donor"}}) {
        const Cohort held = cohort_of(study, options);
        const Cohort summed = cohort_from_bytes(cohort_to_bytes(assemble_cohorts(study, options, true).front()));
        ASSERT_EQ(summed.samples.size(), atlas_cells / 2);
        EXPECT_EQ(group_size(summed, 1), group_size(held, 1));
        expect_same_products(summed_groups(summed), observed_groups(held));
        expect_same_products(permuted_groups(summed, 1, 3), permuted_groups(held, 1, 3));
        expect_same_products(subsampled_groups(summed, 0.7, 1, 3), subsampled_groups(held, 0.7, 1, 3));
    }
    EXPECT_TRUE(assemble_cohorts(study, {.case_group = "ill", .unit = "none"}, true).front().sums.empty());
}

}  // namespace
}  // namespace rewired::test
