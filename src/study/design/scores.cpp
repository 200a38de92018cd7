#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "numeric/distributions.hpp"
#include "study/design/pool.hpp"

namespace rewired {
namespace {

/// The normal scores of a group of some size, at every rank and halfway between ranks.
class ScoreTable {
public:
    explicit ScoreTable(int size) : size_(size), scores_(2 * static_cast<std::size_t>(size)) {
        for (int k = 0; k + 1 < size; ++k) {
            scores_[k] = normal_quantile((k + 1.0) / (2.0 * size));
            scores_[2 * size - 2 - k] = -scores_[k];
        }
    }

    /// The score of `tied` samples that have `below` of the group's `observed` samples under them.
    [[nodiscard]] double at(int below, int tied, int observed) const {
        if (observed == size_) return scores_[2 * below + tied - 1];
        const double place = (2.0 * below + tied) * size_ / observed - 1;
        const auto left = static_cast<int>(place);
        return scores_[left] + (place - left) * (scores_[left + 1] - scores_[left]);
    }

private:
    int size_;
    std::vector<double> scores_;
};

/// Scores the columns of a pool under one labelling.
class Scorer {
public:
    Scorer(const Pool& pool, const Design& design, const Labels& labels, const std::array<Adjustment, 2>& adjustments)
        : pool_(pool),
          labels_(labels),
          rows_(rows_of(labels)),
          sizes_{static_cast<int>(rows_[0].size()), static_cast<int>(rows_[1].size())},
          tables_{ScoreTable(sizes_[0]), ScoreTable(sizes_[1])},
          adjustments_(adjustments),
          adjusted_(!design.clusters.empty() || design.covariates.cols() > 0) {
        for (const int side : {0, 1}) {
            Vector scores(sizes_[side]);
            for (int rank = 0; rank < sizes_[side]; ++rank) scores[rank] = tables_[side].at(rank, 1, sizes_[side]);
            scale_to_unit(scores);
            untied_scores_.insert(untied_scores_.end(), scores.begin(), scores.end());
        }
        // Samples that are left out read one place further.
        untied_scores_.push_back(0);
    }

    [[nodiscard]] int size(int side) const { return sizes_[side]; }

    /// `scores` is room for a value for each sample.
    void score(Index column, Vector& scores, std::array<Samples, 2>& groups) const {
        bool finished = false;
        if (pool_.order.size() == 0) {
            scores = pool_.standardised.col(column).cast<double>();
        } else if (pool_.has_ties[column] != 0 || pool_.lengths[column] < scores.size()) {
            walk_ties(column, scores);
        } else {
            walk_untied(column, scores);
            finished = !adjusted_;
        }
        for (const int side : {0, 1}) {
            float* const out = groups[side].col(column).data();
            if (finished) {
                std::ranges::transform(rows_[side], out, [&](int row) { return static_cast<float>(scores[row]); });
                continue;
            }
            Vector part = gather(scores, rows_[side]);
            adjustments_[side].remove_from(part);
            scale_to_unit(part);
            std::copy_n(part.data(), part.size(), out);
        }
    }

private:
    void walk_untied(Index column, Vector& scores) const {
        const std::uint32_t* const order = pool_.order.col(column).data();
        int next_control = 0, next_case = sizes_[0];
        // Labels are random, so arithmetic beats a branch.
        for (Index k = 0; k < scores.size(); ++k) {
            const int label = labels_[order[k]], is_case = label & 1;
            scores[order[k]] = untied_scores_[next_control + is_case * (next_case - next_control)];
            next_case += is_case;
            next_control += static_cast<int>(label == 0);
        }
    }

    void walk_ties(Index column, Vector& scores) const {
        const std::uint32_t* const order = pool_.order.col(column).data();
        const int length = pool_.lengths[column];
        const auto sample = [order](int k) { return order[k] & ~Pool::tied_with_next; };
        std::array<int, 3> observed = {sizes_[0], sizes_[1]}, below{};
        if (length < scores.size()) {
            scores.setZero();
            observed = {};
            for (int k = 0; k < length; ++k) ++observed[labels_[sample(k)]];
        }
        for (int begin = 0, end = 0; begin < length; begin = end) {
            if (order[end] < Pool::tied_with_next) {
                const int label = labels_[order[end++]];
                if (label != left_out) scores[order[begin]] = tables_[label].at(below[label]++, 1, observed[label]);
                continue;
            }
            int controls = 0, cases = 0;
            do {
                controls += static_cast<int>(labels_[sample(end)] == 0);
                cases += labels_[sample(end)] & 1;
            } while (order[end++] >= Pool::tied_with_next);
            const std::array<double, 3> tie_scores = {controls > 0 ? tables_[0].at(below[0], controls, observed[0]) : 0,
                                                      cases > 0 ? tables_[1].at(below[1], cases, observed[1]) : 0};
            for (int k = begin; k < end; ++k) scores[sample(k)] = tie_scores[labels_[sample(k)]];
            below[0] += controls;
            below[1] += cases;
        }
    }

    const Pool& pool_;
    const Labels& labels_;
    GroupRows rows_;
    std::array<int, 2> sizes_;
    std::array<ScoreTable, 2> tables_;
    const std::array<Adjustment, 2>& adjustments_;
    bool adjusted_;
    /// By rank and already scaled: the controls', then the cases'.
    std::vector<double> untied_scores_;
};

}  // namespace

std::array<Adjustment, 2> group_adjustments(const Design& design, const GroupRows& rows) {
    return {Adjustment(design.clusters, design.covariates, rows[0]),
            Adjustment(design.clusters, design.covariates, rows[1])};
}

std::array<Samples, 2> score_groups(const Pool& pool, const Design& design, const Labels& labels,
                                    const std::array<Adjustment, 2>& adjustments) {
    const Scorer scorer(pool, design, labels, adjustments);
    std::array<Samples, 2> groups = {Samples(scorer.size(0), pool.columns()), Samples(scorer.size(1), pool.columns())};
    parallel_blocks(pool.columns(), 1 + 32768 / std::ssize(labels), [&](Index begin, Index end) {
        Vector scores(std::ssize(labels));
        for (Index column = begin; column < end; ++column) scorer.score(column, scores, groups);
    });
    return groups;
}

}  // namespace rewired
