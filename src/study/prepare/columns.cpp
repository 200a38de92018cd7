#include "study/prepare/columns.hpp"

#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "study/prepare/common_scale.hpp"
#include "study/prepare/floor.hpp"

namespace rewired {
namespace {

constexpr int regulators_per_gene = 3;
constexpr Index columns_in_a_block = 16;
constexpr Index columns_in_a_product = 128;

/// Each group's values less their mean, and 0 where missing.
Vector centred_in_groups(Vector values, const Condition& condition) {
    Adjustment(condition.groups, Matrix(values.size(), 0)).remove_from(values);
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
    ColumnPooler(const std::vector<ColumnSource>& columns, const Setting& setting, const Plan& plan,
                 const EdgeSpace& space, Pools& pools)
        : columns_(columns),
          setting_(setting),
          plan_(plan),
          space_(space),
          pools_(pools),
          observed_(setting.condition),
          common_scores_(static_cast<int>(setting.samples())),
          regulators_(columns.size()) {}

    /// Pools every column on every platform, with the regulators found so far.
    void pool() {
        const Index samples = setting_.samples(), count = std::ssize(columns_);
        const std::vector<Index> first_terms = name_terms();
        pools_.cis = Pool(samples, 2 * std::ssize(pools_.cis_terms), plan_.normal_scores);
        pools_.main = Pool(samples, count, plan_.normal_scores);
        for (Pool& platform : pools_.platforms) platform = Pool(samples, count, plan_.normal_scores);
        pools_.spreads.resize(count, setting_.condition.count());
        parallel_blocks(count, columns_in_a_block, [&](Index begin, Index end) {
            for (Index column = begin; column < end; ++column) pool_column(column, first_terms[column]);
        });
    }

    /// For each gene with features of its own, the sources that go with it best over all groups together.
    void find_regulators() {
        Labelling unweighted = observed_;
        unweighted.weights = {};
        const auto groups = score_groups(pools_.main, unweighted, group_adjustments(setting_.design, unweighted));
        scores_.resize(setting_.samples(), std::ssize(columns_));
        for (std::size_t k = 0; k < groups.size(); ++k) scores_(setting_.groups[k], Eigen::indexing::all) = groups[k];
        parallel_blocks(scores_.cols(), columns_in_a_product, [&](Index begin, Index end) {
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
            if (space_.allows(source, gene)) sources.push_back(source);
        }
        const auto kept = std::min<Index>(regulators_per_gene, std::ssize(sources));
        std::ranges::partial_sort(sources, sources.begin() + kept, {},
                                  [&](int k) { return std::pair(-std::abs(products[k]), k); });
        return {sources.begin(), sources.begin() + kept};
    }

    /// Returns where each column's terms start.
    std::vector<Index> name_terms() {
        std::vector<CisEffect>& terms = pools_.cis_terms;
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
        Matrix terms(setting_.samples(), std::ssize(features) * (1 + std::ssize(regulators_[gene])));
        Index next = 0;
        for (const CisFeature& feature : features) {
            const Layer& layer = *feature.layer;
            const Vector values = centred_in_groups(layer.comparable(layer.balanced(feature.row)), setting_.condition);
            terms.col(next++) = values;
            for (const int source : regulators_[gene])
                terms.col(next++) = values.cwiseProduct(scores_.col(source).cast<double>());
        }
        return terms;
    }

    void measure_spreads(Index column, const Vector& balanced, const Matrix& terms) {
        const Layer& layer = columns_[column].layers[0];
        Vector values = layer.levelled(logged_if_skewed(balanced, setting_.groups));
        if (terms.cols() > 0) remove_terms(values, terms, layer.has_floor(values), setting_.groups);
        pools_.spreads.row(column) = common_spreads(values, observed_, common_scores_).cast<float>();
    }

    void pool_column(Index column, Index first_term) {
        const Matrix terms = terms_of(column);
        for (std::size_t platform = 0; platform <= pools_.platforms.size(); ++platform) {
            const auto [layer, row] = columns_[column].on(platform);
            Vector values = layer.balanced(row);
            if (platform == 0) measure_spreads(column, values, terms);
            values = layer.comparable(std::move(values));
            // No trend was taken from a gene with a floor, so its ranks are matched in narrower ranges of a trait.
            const bool has_floor = layer.has_floor(values);
            const GroupRows& groups = has_floor ? setting_.bands : setting_.groups;
            for (Index term = 0; platform == 0 && term < terms.cols(); ++term) {
                pools_.cis.set_column(2 * (first_term + term), values, groups);
                pools_.cis.set_column(2 * (first_term + term) + 1, terms.col(term), setting_.groups);
            }
            if (terms.cols() > 0) remove_terms(values, terms, has_floor, groups);
            // Thinning has dealt with the zeros that counts owe to coverage.
            if (plan_.normal_scores && !layer.measurements().are_counts()) share_floor(values, groups);
            (platform == 0 ? pools_.main : pools_.platforms[platform - 1]).set_column(column, values, groups);
        }
    }

    const std::vector<ColumnSource>& columns_;
    const Setting& setting_;
    const Plan& plan_;
    const EdgeSpace& space_;
    Pools& pools_;
    Labelling observed_;
    ScoreTable common_scores_;
    std::vector<std::vector<int>> regulators_;
    /// The observed groups' scores, with a row for each sample.
    Samples scores_;
};

}  // namespace

Pools pool_columns(const std::vector<ColumnSource>& columns, std::size_t platforms, const Setting& setting,
                   const Plan& plan, const EdgeSpace& space) {
    Pools pools{.platforms = std::vector<Pool>(platforms - 1)};
    ColumnPooler pooler(columns, setting, plan, space, pools);
    pooler.pool();
    if (plan.removes_interactions) {
        pooler.find_regulators();
        pooler.pool();
    }
    return pools;
}

}  // namespace rewired
