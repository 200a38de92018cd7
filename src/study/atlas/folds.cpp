#include "study/atlas/folds.hpp"

#include <algorithm>
#include <numeric>

#include "base/progress.hpp"
#include "numeric/median.hpp"

namespace rewired {
namespace {

constexpr Index cells_in_a_fold = 20'000;
/// A fold must have enough of each group to rank and thin it, and of the median donor to centre it.
constexpr Index group_cells_in_a_fold = 1'000;
constexpr Index donor_cells_in_a_fold = 20;

template <typename Cell>
std::vector<Cell> cells_at(const std::vector<Cell>& cells, const std::vector<int>& rows) {
    std::vector<Cell> taken;
    for (std::size_t k = 0; !cells.empty() && k < rows.size(); ++k) taken.push_back(cells[rows[k]]);
    return taken;
}

Condition narrowed(const Condition& all, const std::vector<int>& rows) {
    return {all.column, all.levels, cells_at(all.groups, rows), cells_at(all.trait, rows)};
}

GroupRows narrowed(const GroupRows& all, const std::vector<int>& rows) {
    GroupRows kept(all.size());
    for (std::size_t part = 0; part < all.size(); ++part) {
        for (int k = 0; k < rows.size(); ++k) {
            if (std::ranges::binary_search(all[part], rows[k])) kept[part].push_back(k);
        }
    }
    return kept;
}

void add_fold(const Pool& pool, const Condition& condition, const Design& design, DonorSums& sums) {
    Labelling labelling(condition);
    // A permutation weighs whole donors.
    labelling.weights = {};
    const std::vector<Samples> scores = score_groups(pool, labelling, group_adjustments(design, labelling));
    for (int group = 0; group < condition.count(); ++group)
        sums.add(group, scores[group], levels_of_rows(design.clusters, labelling.rows[group]));
}

/// Prepares the cohort's genes in a further fold, by the cohort's plan.
Pools pool_fold(const Measurements& expression, std::vector<ColumnSource> columns, Setting& setting,
                const Cohort& cohort) {
    MatrixPlan own_plan;
    Layer layer(expression, setting, own_plan, cohort.plan.normal_scores);
    std::vector<int> genes;
    for (ColumnSource& column : columns) {
        column.layers = {&layer, 1};
        genes.push_back(column.gene.rows[0]);
    }
    layer.focus_on(genes);
    if (cohort.plan.depth != DepthUse::none) add_covariate(setting, layer.depth_covariate());
    return pool_columns(columns, 1, setting, cohort.plan, cohort.space);
}

}  // namespace

GroupRows deal_folds(const Setting& all) {
    const std::vector<int>& clusters = all.design.clusters;
    if (clusters.empty() || all.samples() < 2 * cells_in_a_fold) return {};
    const std::vector<int> sizes = level_sizes(clusters);
    if (level_sizes(crossed(clusters, all.condition.values())).size() > sizes.size()) return {};
    Index count = std::min(all.samples() / cells_in_a_fold,
                           static_cast<Index>(median_of({sizes.begin(), sizes.end()})) / donor_cells_in_a_fold);
    for (const std::vector<int>& band : all.bands) count = std::min(count, std::ssize(band) / group_cells_in_a_fold);
    GroupRows folds(std::max<Index>(count, 1));
    // At random, since the names of cells may follow their types or wells.
    std::vector<int> order(clusters.size()), dealt(sizes.size());
    std::iota(order.begin(), order.end(), 0);
    Random(0, "folds").shuffle(order);
    for (const int cell : order) folds[dealt[clusters[cell]]++ % folds.size()].push_back(cell);
    for (std::vector<int>& fold : folds) std::ranges::sort(fold);
    return folds;
}

Setting narrowed(const Setting& all, const std::vector<int>& rows) {
    const Design& design = all.design;
    const auto rows_of = [&](const Matrix& matrix) { return matrix(rows, Eigen::indexing::all); };
    return {.condition = narrowed(all.condition, rows),
            .design = {cells_at(design.units, rows), cells_at(design.strata, rows), cells_at(design.clusters, rows),
                       rows_of(design.covariates), cells_at(design.batches, rows), rows_of(design.trend)},
            .groups = narrowed(all.groups, rows),
            .bands = narrowed(all.bands, rows),
            .covariates = rows_of(all.covariates),
            .parts = cells_at(all.parts, rows)};
}

Comparison narrowed(const Comparison& all, const std::vector<int>& rows) {
    const std::vector<std::size_t> places(rows.begin(), rows.end());
    return {all.name, cells_at(all.samples, rows), narrowed(all.condition, rows), all.sample_table.take(places),
            all.design_columns.take(places)};
}

void sum_folds(Measurements& expression, const std::vector<ColumnSource>& columns, const Comparison& comparison,
               const Setting& all, const GroupRows& folds, Cohort& cohort) {
    DonorSums& sums = cohort.sums = DonorSums(cohort.design.clusters, cohort.condition.count(), std::ssize(columns));
    add_fold(cohort.pools.main, cohort.condition, cohort.design, sums);
    Eigen::ArrayXXf variances = cohort.pools.spreads.array().square();
    for (std::size_t fold = 1; fold < folds.size(); ++fold) {
        show_progress("Summing cells", static_cast<double>(fold) / static_cast<double>(folds.size()));
        expression.use_samples(cells_at(comparison.samples, folds[fold]));
        Setting setting = narrowed(all, folds[fold]);
        const Pools pools = pool_fold(expression, columns, setting, cohort);
        add_fold(pools.main, setting.condition, setting.design, sums);
        variances += pools.spreads.array().square();
    }
    show_progress("Summing cells", 1);
    cohort.pools.spreads = (variances / static_cast<float>(folds.size())).sqrt();
}

}  // namespace rewired
