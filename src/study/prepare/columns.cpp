#include "study/prepare/columns.hpp"

#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "study/prepare/floor.hpp"

namespace rewired {
namespace {

constexpr int regulators_per_gene = 3;

/// Each group's values less their mean, and 0 where missing.
Vector centred_in_groups(Vector values, const StudyPlan& plan) {
    Adjustment({plan.is_case.begin(), plan.is_case.end()}, Matrix(values.size(), 0)).remove_from(values);
    return values.array().isNaN().select(0, values);
}

/// Regresses the terms out of the gene in each group. Cells at a floor stay there.
void remove_terms(Vector& gene, const Matrix& terms, bool has_floor, const GroupRows& groups) {
    for (const std::vector<int>& rows : groups) {
        const Vector before = gather(gene, rows);
        const double floor = has_floor ? before.minCoeff<Eigen::PropagateNumbers>() : missing;
        Vector after = (before.array() == floor).select(missing, before);
        Adjustment({}, terms, rows).remove_from(after);
        const double lowest = after.minCoeff<Eigen::PropagateNumbers>() - 1;
        scatter((before.array() == floor).select(lowest, after), rows, gene);
    }
}

class ColumnPooler {
public:
    ColumnPooler(const std::vector<ColumnSource>& columns, const StudyPlan& plan, bool normal_scores, Cohort& cohort)
        : columns_(columns), plan_(plan), normal_scores_(normal_scores), cohort_(cohort), regulators_(columns.size()) {}

    /// Pools every column on every platform, with the regulators found so far.
    void pool() {
        const Index samples = std::ssize(plan_.is_case), count = std::ssize(columns_);
        const std::vector<Index> first_terms = name_terms();
        cohort_.cis_pool = Pool(samples, 2 * std::ssize(cohort_.cis_terms), normal_scores_);
        cohort_.pool = Pool(samples, count, normal_scores_);
        for (Pool& platform : cohort_.platforms) platform = Pool(samples, count, normal_scores_);
        parallel_blocks(count, 16, [&](Index begin, Index end) {
            for (Index column = begin; column < end; ++column) pool_column(column, first_terms[column]);
        });
    }

    /// For each gene with features of its own, the sources that go with it best over both groups together.
    void find_regulators() {
        const auto groups = score_groups(cohort_.pool, plan_.design, plan_.is_case,
                                         group_adjustments(plan_.design, rows_of(plan_.is_case)));
        scores_.resize(std::ssize(plan_.is_case), std::ssize(columns_));
        for (const int side : {0, 1}) {
            for (Index k = 0; k < groups[side].rows(); ++k) scores_.row(plan_.groups[side][k]) = groups[side].row(k);
        }
        parallel_blocks(scores_.cols(), 128, [&](Index begin, Index end) {
            const Samples products = scores_.transpose() * scores_.middleCols(begin, end - begin);
            for (int gene = begin; gene < end; ++gene) {
                if (!columns_[gene].cis_features.empty())
                    regulators_[gene] = strongest_sources(gene, products.col(gene - begin).data());
            }
        });
    }

private:
    [[nodiscard]] std::vector<int> strongest_sources(int gene, const float* products) const {
        std::vector<int> sources;
        for (int source = 0; source < columns_.size(); ++source) {
            if (cohort_.space.allows(source, gene)) sources.push_back(source);
        }
        const auto kept = std::min<Index>(regulators_per_gene, std::ssize(sources));
        std::ranges::partial_sort(sources, sources.begin() + kept, {},
                                  [&](int k) { return std::pair(-std::abs(products[k]), k); });
        return {sources.begin(), sources.begin() + kept};
    }

    /// Returns where each column's terms start.
    std::vector<Index> name_terms() {
        std::vector<CisEffect>& terms = cohort_.cis_terms;
        terms.clear();
        std::vector<Index> first_terms;
        for (int gene = 0; gene < columns_.size(); ++gene) {
            first_terms.push_back(std::ssize(terms));
            for (const CisFeature& feature : columns_[gene].cis_features) {
                terms.push_back({feature.name, gene});
                for (const int source : regulators_[gene])
                    terms.push_back({feature.name + "*" + columns_[source].name, gene});
            }
        }
        return first_terms;
    }

    /// In the order of `name_terms`.
    [[nodiscard]] Matrix terms_of(Index gene) const {
        const std::vector<CisFeature>& features = columns_[gene].cis_features;
        Matrix terms(std::ssize(plan_.is_case), std::ssize(features) * (1 + std::ssize(regulators_[gene])));
        Index next = 0;
        for (const CisFeature& feature : features) {
            const Vector values = centred_in_groups(feature.layer->comparable(feature.row), plan_);
            terms.col(next++) = values;
            for (const int source : regulators_[gene])
                terms.col(next++) = values.cwiseProduct(scores_.col(source).cast<double>());
        }
        return terms;
    }

    void pool_column(Index column, Index first_term) {
        const Matrix terms = terms_of(column);
        for (std::size_t platform = 0; platform <= cohort_.platforms.size(); ++platform) {
            const auto [layer, row] = columns_[column].on(platform);
            Vector values = layer.comparable(row);
            for (Index term = 0; platform == 0 && term < terms.cols(); ++term) {
                cohort_.cis_pool.set_column(2 * (first_term + term), values, plan_.groups);
                cohort_.cis_pool.set_column(2 * (first_term + term) + 1, terms.col(term), plan_.groups);
            }
            if (terms.cols() > 0) remove_terms(values, terms, layer.has_floor(values), plan_.groups);
            // Thinning has dealt with the zeros that counts owe to coverage.
            if (normal_scores_ && !layer.measurements().are_counts()) share_floor(values, plan_.groups);
            (platform == 0 ? cohort_.pool : cohort_.platforms[platform - 1]).set_column(column, values, plan_.groups);
        }
    }

    const std::vector<ColumnSource>& columns_;
    const StudyPlan& plan_;
    bool normal_scores_;
    Cohort& cohort_;
    std::vector<std::vector<int>> regulators_;
    /// The observed groups' scores, with a row for each sample.
    Samples scores_;
};

}  // namespace

void pool_columns(const std::vector<ColumnSource>& columns, const StudyPlan& plan, const Options& options,
                  Cohort& cohort) {
    ColumnPooler pooler(columns, plan, options.transform == "normal", cohort);
    pooler.pool();
    if (options.interactions && !cohort.cis_terms.empty()) {
        pooler.find_regulators();
        pooler.pool();
    } else if (options.interactions) {
        cohort.notes.emplace_back("--interactions has no effect, since no omics feature is named after a gene in use.");
    }
    cohort.values.resize(std::ssize(plan.is_case), std::ssize(columns));
    parallel_blocks(std::ssize(columns), 32, [&](Index begin, Index end) {
        for (Index column = begin; column < end; ++column) {
            const auto [layer, row] = columns[column].on(0);
            layer.show(row, cohort.values.col(column).data());
        }
    });
}

}  // namespace rewired
