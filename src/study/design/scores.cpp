#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "study/design/pool.hpp"
#include "study/design/score_table.hpp"

namespace rewired {
namespace {

constexpr Index cells_in_a_block = 32768;

/// Scores the columns of a pool under one labelling. Samples that are left out form one more group, which is dropped.
class Scorer {
public:
    Scorer(const Pool& pool, const Labelling& labelling, const std::vector<Adjustment>& adjustments)
        : pool_(pool), adjustments_(adjustments), seats_(labelling.groups.size()) {
        GroupRows rows = labelling.rows;
        rows.emplace_back();
        for (int row = 0; row < seats_.size(); ++row) {
            if (labelling.groups[row] == left_out) rows.back().push_back(row);
        }
        for (const std::vector<int>& group : rows) {
            const auto size = static_cast<int>(group.size()), start = static_cast<int>(untied_scores_.size());
            for (int k = 0; k < size; ++k) seats_[group[k]] = {static_cast<int>(sizes_.size()), start + k};
            starts_.push_back(start);
            sizes_.push_back(size);
            tables_.emplace_back(size);
            Vector scores(size);
            for (int rank = 0; rank < size; ++rank) scores[rank] = tables_.back().at(2 * rank + 1, size);
            scale_to_unit(scores);
            untied_scores_.insert(untied_scores_.end(), scores.begin(), scores.end());
            if (labelling.weights.size() > 0) roots_.emplace_back(gather(labelling.weights, group).cwiseSqrt());
        }
        only_centres_ = roots_.empty() && std::ranges::all_of(adjustments, &Adjustment::only_centres);
    }

    void score(Index begin, Index end, std::vector<Samples>& groups) const {
        Vector seated(std::ssize(seats_)), part;
        std::vector<int> next;
        for (Index column = begin; column < end; ++column) {
            bool finished = false;
            if (pool_.order.size() == 0) {
                for (Index row = 0; row < seated.size(); ++row)
                    seated[seats_[row].place] = pool_.standardised(row, column);
            } else if (pool_.has_ties[column] != 0 || pool_.lengths[column] < seated.size()) {
                walk_ties(column, seated);
            } else {
                walk_untied(column, next = starts_, seated);
                finished = only_centres_;
            }
            for (std::size_t k = 0; k < groups.size(); ++k) {
                if (finished) {
                    groups[k].col(column) = seated.segment(starts_[k], sizes_[k]).cast<float>();
                    continue;
                }
                part = seated.segment(starts_[k], sizes_[k]);
                adjustments_[k].remove_from(part);
                if (!roots_.empty()) part.array() *= roots_[k].array();
                scale_to_unit(part);
                groups[k].col(column) = part.cast<float>();
            }
        }
    }

private:
    /// Where a sample stands when the groups are laid end to end.
    struct Seat {
        int group = 0;
        int place = 0;
    };

    void walk_untied(Index column, std::vector<int>& next, Vector& seated) const {
        for (const std::uint32_t sample : pool_.order.col(column)) {
            const Seat seat = seats_[sample];
            seated[seat.place] = untied_scores_[next[seat.group]++];
        }
    }

    void walk_ties(Index column, Vector& seated) const {
        const std::uint32_t* const order = pool_.order.col(column).data();
        const int length = pool_.lengths[column];
        const auto seat = [&](int k) { return seats_[order[k] & ~Pool::tied_with_next]; };
        std::vector<int> observed = sizes_, below(sizes_.size()), tied(sizes_.size());
        if (length < seated.size()) {
            seated.setZero();
            std::ranges::fill(observed, 0);
            for (int k = 0; k < length; ++k) ++observed[seat(k).group];
        }
        for (int begin = 0, end = 0; begin < length; begin = end) {
            if (order[end] < Pool::tied_with_next) {
                const auto [group, place] = seat(end++);
                seated[place] = tables_[group].at(2 * below[group]++ + 1, observed[group]);
                continue;
            }
            do {
                ++tied[seat(end).group];
            } while (order[end++] >= Pool::tied_with_next);
            for (int k = begin; k < end; ++k) {
                const auto [group, place] = seat(k);
                seated[place] = tables_[group].at(2 * below[group] + tied[group], observed[group]);
            }
            for (std::size_t group = 0; group < tied.size(); ++group) below[group] += std::exchange(tied[group], 0);
        }
    }

    const Pool& pool_;
    const std::vector<Adjustment>& adjustments_;
    std::vector<Seat> seats_;
    std::vector<int> starts_;
    std::vector<int> sizes_;
    std::vector<ScoreTable> tables_;
    /// Each group's by rank, already scaled.
    std::vector<double> untied_scores_;
    /// Of each group's weights, if there are any.
    std::vector<Vector> roots_;
    bool only_centres_ = false;
};

}  // namespace

std::vector<Adjustment> group_adjustments(const Design& design, const Labelling& labelling) {
    const std::vector<int> centres = design.centres();
    std::vector<Adjustment> adjustments;
    for (const std::vector<int>& rows : labelling.rows) {
        const Matrix trend = design.trend(levels_of_rows(labelling.taken_from, rows), Eigen::indexing::all);
        adjustments.emplace_back(levels_of_rows(centres, rows),
                                 side_by_side(design.covariates(rows, Eigen::indexing::all), trend));
    }
    return adjustments;
}

std::vector<Samples> score_groups(const Pool& pool, const Labelling& labelling,
                                  const std::vector<Adjustment>& adjustments) {
    const Scorer scorer(pool, labelling, adjustments);
    std::vector<Samples> groups;
    for (const std::vector<int>& rows : labelling.rows) groups.emplace_back(std::ssize(rows), pool.columns());
    parallel_blocks(pool.columns(), 1 + cells_in_a_block / std::ssize(labelling.groups),
                    [&](Index begin, Index end) { scorer.score(begin, end, groups); });
    return groups;
}

}  // namespace rewired
