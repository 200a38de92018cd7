#include "methods/screen/candidates.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <mutex>
#include <tuple>

#include "base/parallel.hpp"
#include "base/progress.hpp"
#include "numeric/kernels/pair_scan.hpp"

namespace rewired {
namespace {

/// The genes with the largest values offered so far; of equal values, the lower gene.
class TopGenes {
public:
    explicit TopGenes(std::size_t count) : count_(count), keys_(2 * count) {}

    /// A smaller value cannot be among the best.
    [[nodiscard]] float threshold() const { return threshold_; }

    void offer(float value, int gene) {
        // Positive floats are ordered as their bits are, so one integer comparison settles value and gene.
        keys_[held_] = std::int64_t{std::bit_cast<std::int32_t>(value)} << 32 | ~static_cast<std::uint32_t>(gene);
        held_ += static_cast<std::size_t>(value >= threshold_);
        if (held_ < keys_.size()) return;
        std::ranges::sort(keys_, std::greater());
        held_ = count_;
        threshold_ = std::bit_cast<float>(static_cast<std::uint32_t>(keys_[held_ - 1] >> 32));
    }

    /// Appends the best genes that `genes` lacks, until it has `size`.
    void fill(std::vector<int>& genes, std::size_t size) {
        keys_.resize(held_);
        std::ranges::sort(keys_, std::greater());
        const std::size_t before = genes.size();
        for (const std::int64_t key : keys_) {
            if (genes.size() == size) break;
            const auto gene = static_cast<int>(~static_cast<std::uint32_t>(key));
            if (std::count(genes.begin(), genes.begin() + before, gene) == 0) genes.push_back(gene);
        }
    }

private:
    std::size_t count_;
    std::size_t held_ = 0;
    std::vector<std::int64_t> keys_;
    float threshold_ = 0;
};

/// One target's running choice of candidates.
class Screen {
public:
    Screen(const GroupCorrelations& correlations, std::size_t count)
        : count_(count),
          by_size_(count - count / 4),
          // A correlation in a small group is large more easily.
          case_weight_(std::sqrt(static_cast<float>(correlations.cases.samples()))),
          control_weight_(std::sqrt(static_cast<float>(correlations.control.samples()))),
          largest_(by_size_),
          most_changed_(count) {}

    [[nodiscard]] ScanThresholds thresholds() const {
        return {largest_.threshold() / case_weight_, largest_.threshold() / control_weight_, most_changed_.threshold()};
    }

    void offer(int gene, float in_cases, float in_control) {
        largest_.offer(std::max(case_weight_ * std::abs(bounded_correlation(in_cases)),
                                control_weight_ * std::abs(bounded_correlation(in_control))),
                       gene);
        most_changed_.offer(std::abs(FisherZ::gap(in_cases, in_control)), gene);
    }

    std::vector<int> candidates() {
        std::vector<int> genes;
        genes.reserve(count_);
        largest_.fill(genes, by_size_);
        most_changed_.fill(genes, count_);
        return genes;
    }

private:
    std::size_t count_;
    std::size_t by_size_;
    float case_weight_;
    float control_weight_;
    TopGenes largest_;
    TopGenes most_changed_;
};

/// Both groups' correlations between two blocks of genes.
struct CorrelationTile {
    CorrelationBlocks::Block cases, control;
    Index first_row, first_column;
};

/// The screens of consecutive targets. What they keep does not depend on the order of the offers, so any thread may
/// bring them a tile.
class ScreenBlock {
public:
    void start(Index targets, const Screen& empty, const EdgeSpace& space) {
        screens_.assign(targets, empty);
        positions_.resize(most_genes);
        space_ = &space;
    }

    /// The targets are the tile's columns.
    void scan_columns(const CorrelationTile& tile) {
        const std::scoped_lock lock(lock_);
        for (Index column = 0; column < tile.cases.cols(); ++column) {
            const float *a = tile.cases.col(column).data(), *b = tile.control.col(column).data();
            Screen& screen = screens_[column];
            for (const int k : passed(scan_pairs(a, b, tile.cases.rows(), screen.thresholds(), positions_.data()))) {
                const auto source = static_cast<int>(tile.first_row + k);
                if (source != tile.first_column + column && is_source(source)) screen.offer(source, a[k], b[k]);
            }
        }
    }

    /// The targets are the tile's rows, and none of them is among its columns.
    void scan_rows(const CorrelationTile& tile) {
        const std::scoped_lock lock(lock_);
        std::array<float, most_genes> in_cases, in_control, gap;
        const auto note_thresholds = [&](std::size_t k) {
            const ScanThresholds thresholds = screens_[k].thresholds();
            std::tie(in_cases[k], in_control[k], gap[k]) =
                std::tie(thresholds.in_cases, thresholds.in_control, thresholds.gap);
        };
        for (std::size_t k = 0; k < screens_.size(); ++k) note_thresholds(k);
        const ScanThresholdLists lists{in_cases.data(), in_control.data(), gap.data()};
        for (Index column = 0; column < tile.cases.cols(); ++column) {
            const auto source = static_cast<int>(tile.first_column + column);
            if (!is_source(source)) continue;
            const float *a = tile.cases.col(column).data(), *b = tile.control.col(column).data();
            for (const int k : passed(scan_pairs_by_lists(a, b, screens_.size(), lists, positions_.data()))) {
                screens_[k].offer(source, a[k], b[k]);
                note_thresholds(k);
            }
        }
    }

    std::vector<Screen> take() { return std::move(screens_); }

    static constexpr Index most_genes = 384;

private:
    [[nodiscard]] bool is_source(int gene) const { return space_->may_regulate(gene); }
    [[nodiscard]] std::span<const int> passed(std::size_t count) const { return std::span(positions_).first(count); }

    std::mutex lock_;
    std::vector<Screen> screens_;
    std::vector<int> positions_;
    const EdgeSpace* space_ = nullptr;
};

}  // namespace

std::vector<std::vector<int>> screen_candidates(const GroupCorrelations& correlations, const EdgeSpace& space,
                                                std::int64_t count) {
    const Index genes = correlations.cases.genes();
    const Index side = genes > CorrelationBlocks::most_genes_held ? ScreenBlock::most_genes : 128;
    const auto size_from = [&](Index first) { return std::min(side, genes - first); };
    std::vector<ScreenBlock> blocks((genes + side - 1) / side);
    const Screen empty(correlations, std::min<Index>(count, genes));
    for (Index first = 0; first < genes; first += side) blocks[first / side].start(size_from(first), empty, space);

    // The matrix is symmetric, so each tile serves the genes of both its sides. Going round, all blocks get as many.
    const auto all = std::ssize(blocks);
    parallel_for(all, [&](Index own) {
        Eigen::MatrixXf case_scratch, control_scratch;
        for (Index ahead = 0; 2 * ahead < all || (2 * ahead == all && own < ahead); ++ahead) {
            check_cancelled();
            const Index other = (own + ahead) % all, row = other * side, column = own * side;
            const CorrelationTile tile{
                correlations.cases.block(row, size_from(row), column, size_from(column), case_scratch),
                correlations.control.block(row, size_from(row), column, size_from(column), control_scratch), row,
                column};
            blocks[own].scan_columns(tile);
            if (other != own) blocks[other].scan_rows(tile);
        }
    });
    std::vector<std::vector<int>> candidates(genes);
    parallel_for(all, [&](Index block) {
        Index target = block * side;
        for (Screen& screen : blocks[block].take()) candidates[target++] = screen.candidates();
    });
    return candidates;
}

}  // namespace rewired
