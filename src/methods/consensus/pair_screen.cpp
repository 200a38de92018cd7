#include "methods/consensus/pair_screen.hpp"

#include <mutex>
#include <numeric>
#include <tuple>

#include "base/parallel.hpp"
#include "base/progress.hpp"
#include "numeric/correlation/byte_correlations.hpp"
#include "numeric/kernels/pair_scan.hpp"

namespace rewired::consensus {
namespace {

constexpr Index tile_side = ByteCorrelations::side;

using Pairs = std::vector<std::pair<int, int>>;

/// Five times what rounding to bytes does to a z-score.
constexpr double rounding_margin = 0.1;

/// The rows that stand for the sums of an atlas are too few, and too unequal in size, to even out rounding.
bool can_be_rounded(const Groups& groups) {
    return !groups.each.front().rows.empty();
}

/// Tiles of a correlation matrix: from bytes, unless it is held or they would be too coarse.
class Tiles {
public:
    Tiles(const Samples& values, const CorrelationBlocks& exact, bool may_round = true) : exact_(&exact) {
        if (may_round && !exact.is_held()) bytes_.emplace(values);
    }

    void get(Index row, Index column, Eigen::MatrixXf& tile) const {
        tile.resize(tile_side, tile_side);
        if (bytes_) return multiply_bytes(bytes_->tile(row, column), tile.data());
        Eigen::MatrixXf scratch;
        const Index rows = std::min(tile_side, exact_->genes() - row),
                    columns = std::min(tile_side, exact_->genes() - column);
        tile.topLeftCorner(rows, columns) = exact_->block(row, rows, column, columns, scratch);
    }

    [[nodiscard]] const std::optional<ByteCorrelations>& bytes() const { return bytes_; }

private:
    const CorrelationBlocks* exact_;
    std::optional<ByteCorrelations> bytes_;
};

/// Judges pairs exactly, and keeps the best. Their order is total, so it does not matter which thread comes first.
class Sieve {
public:
    Sieve(const Network& network, const EdgeSpace& space, const PairMeasure& evidence, const ScreenLimits& limits)
        : network_(network), space_(space), evidence_(evidence), limits_(limits) {}

    void judge(std::span<const std::pair<int, int>> pairs) {
        std::vector<ScreenedPair> passed;
        std::vector<Moments> moments(network_.count());
        // Of two groups, each stands out as much as the other.
        const bool are_two = network_.count() == 2;
        for (const auto& [first, second] : pairs) {
            if (!space_.allows_pair(first, second)) continue;
            for (int group = 0; group < network_.count(); ++group)
                moments[group] = {1, 1, network_.correlations[group].between(first, second),
                                  network_.precision(group, 0)};
            float sum = 0, precision = 0;
            for (const Moments& group : moments) {
                sum += group.precision * group.cross;
                precision += group.precision;
            }
            ScreenedPair best{.evidence = -INFINITY};
            for (int apart = are_two ? 1 : 0; apart < network_.count(); ++apart) {
                // As `contrast_of`, without adding up the other groups for each one.
                const Moments& own = moments[apart];
                const float of_rest = precision - own.precision;
                Contrast view{
                    own, are_two ? moments[0] : Moments{1, 1, (sum - own.precision * own.cross) / of_rest, of_rest}};
                const float z = view.z(), sign = std::copysign(1.0F, z);
                if (std::abs(z) < limits_.least_z) continue;
                view.attenuation = network_.attenuation(first, second, apart);
                const float evidence = evidence_(view, sign);
                if (evidence > best.evidence) best = {first, second, apart, sign, evidence};
            }
            if (best.evidence > limits_.least_evidence) passed.push_back(best);
        }
        const std::scoped_lock lock(lock_);
        kept_.insert(kept_.end(), passed.begin(), passed.end());
        if (std::ssize(kept_) > 2 * limits_.most_pairs) trim();
    }

    std::vector<ScreenedPair> take() {
        trim();
        std::ranges::sort(kept_, comes_first);
        return std::move(kept_);
    }

private:
    static constexpr auto comes_first = [](const ScreenedPair& a, const ScreenedPair& b) {
        return std::tie(b.evidence, a.first, a.second) < std::tie(a.evidence, b.first, b.second);
    };

    void trim() {
        if (std::ssize(kept_) <= limits_.most_pairs) return;
        std::ranges::nth_element(kept_, kept_.begin() + limits_.most_pairs, comes_first);
        kept_.resize(limits_.most_pairs);
    }

    const Network& network_;
    const EdgeSpace& space_;
    const PairMeasure& evidence_;
    ScreenLimits limits_;
    std::mutex lock_;
    std::vector<ScreenedPair> kept_;
};

void sieve_listed_pairs(const EdgeSpace& space, Sieve& sieve) {
    Pairs pairs;
    for (const KnownEdge& edge : space.listed()) {
        if (edge.source < edge.target || !space.allows(edge.target, edge.source))
            pairs.emplace_back(std::minmax(edge.source, edge.target));
    }
    parallel_blocks(std::ssize(pairs), 4096,
                    [&](Index begin, Index end) { sieve.judge(std::span(pairs).subspan(begin, end - begin)); });
}

/// Finds the pairs of a tile whose z-score may reach a threshold. Each thread needs its own.
class TileScanner {
public:
    TileScanner(const Network& network, std::span<const Tiles> tiles, double least_z)
        : genes_(network.groups.genes()), tiles_(tiles), precisions_(network.count()), tile_(network.count()) {
        for (int group = 0; group < network.count(); ++group) precisions_[group] = network.precision(group, 0);
        of_rest_ = precisions_.sum() - precisions_;
        gaps_ = (static_cast<float>(least_z - rounding_margin) * (1 / precisions_ + 1 / of_rest_).sqrt()).tanh();
    }

    void add_pairs(Index row, Index column, Pairs& pairs) {
        const auto &first_bytes = tiles_[0].bytes(), &second_bytes = tiles_[1].bytes();
        if (tiles_.size() == 2 && first_bytes && second_bytes) {
            const std::size_t found = list_byte_gaps(first_bytes->tile(row, column), second_bytes->tile(row, column),
                                                     gaps_[1], places_.data());
            for (const int place : std::span(places_.data(), found)) {
                const Index first = row + place % tile_side, second = column + place / tile_side;
                if (first < second && second < genes_) pairs.emplace_back(first, second);
            }
            return;
        }
        for (std::size_t group = 0; group < tiles_.size(); ++group) tiles_[group].get(row, column, tile_[group]);
        for (Index second = column; second < std::min(genes_, column + tile_side); ++second)
            add_column(row, second, second - column, pairs);
    }

private:
    void add_column(Index row, Index second, Index column_of_tile, Pairs& pairs) {
        const Index count = std::min(tile_side, second - row), before = std::ssize(pairs), groups = std::ssize(tile_);
        const auto in = [&](Index group) { return tile_[group].col(column_of_tile).array().head(count); };
        const auto scan = [&](Index apart, const float* others) {
            const auto found = scan_pairs(in(apart).data(), others, count, {.gap = gaps_[apart]}, places_.data());
            for (const int k : std::span(places_.data(), found)) pairs.emplace_back(row + k, second);
        };
        if (groups == 2) return scan(1, in(0).data());
        Eigen::Array<float, tile_side, 1> sum = Eigen::Array<float, tile_side, 1>::Zero(), rest;
        for (Index group = 0; group < groups; ++group) sum.head(count) += precisions_[group] * in(group);
        for (Index apart = 0; apart < groups; ++apart) {
            rest.head(count) = (sum.head(count) - precisions_[apart] * in(apart)) * (1 / of_rest_[apart]);
            scan(apart, rest.data());
        }
        std::sort(pairs.begin() + before, pairs.end());
        pairs.erase(std::unique(pairs.begin() + before, pairs.end()), pairs.end());
    }

    Index genes_;
    std::span<const Tiles> tiles_;
    Eigen::ArrayXf precisions_, of_rest_, gaps_;
    std::vector<Eigen::MatrixXf> tile_;
    Eigen::VectorXi places_ = Eigen::VectorXi(tile_side * tile_side);
};

void sieve_all_pairs(const Network& network, double least_z, Sieve& sieve) {
    const Index blocks = (network.groups.genes() + tile_side - 1) / tile_side;
    std::vector<Tiles> tiles;
    tiles.reserve(network.count());
    for (int group = 0; group < network.count(); ++group)
        tiles.emplace_back(network.groups.each[group].values, network.correlations[group],
                           can_be_rounded(network.groups));

    // The longest strips go first, so that the threads end together.
    parallel_for(blocks, [&](Index strip) {
        const Index column = (blocks - 1 - strip) * tile_side;
        TileScanner scanner(network, tiles, least_z);
        // A tile's pairs wait for the next tile, while their genes are fetched.
        Pairs waiting, found;
        for (Index row = 0; row <= column; row += tile_side) {
            check_cancelled();
            found.clear();
            scanner.add_pairs(row, column, found);
            sieve.judge(waiting);
            waiting.swap(found);
            for (const CorrelationBlocks& group : network.correlations) {
                for (const auto& [first, second] : waiting) group.prefetch(first);
            }
        }
        sieve.judge(waiting);
    });
}

/// The genes with the largest sizes offered so far; of equal ones, the lower.
class Closest {
public:
    explicit Closest(std::size_t count) : count_(count) {}

    [[nodiscard]] float threshold() const { return threshold_; }

    void offer(float size, int gene) {
        genes_.emplace_back(-size, gene);
        if (genes_.size() == 2 * count_) trim();
    }

    std::vector<int> take() {
        trim();
        std::ranges::sort(genes_);
        std::vector<int> genes;
        genes.reserve(genes_.size());
        for (const auto& [size, gene] : genes_) genes.push_back(gene);
        return genes;
    }

private:
    void trim() {
        if (genes_.size() <= count_) return;
        std::ranges::nth_element(genes_, genes_.begin() + static_cast<Index>(count_) - 1);
        genes_.resize(count_);
        threshold_ = -genes_.back().first;
    }

    std::size_t count_;
    std::vector<std::pair<float, int>> genes_;
    float threshold_ = 0;
};

}  // namespace

Index genes_worth_holding(const Groups& groups) {
    // The two take equally long at about 900 genes with 200 samples a group, and at 2,000 with 2,000.
    const Index even = 800 + groups.each.front().values.rows() * 6 / 10;
    return std::min(CorrelationBlocks::most_genes_held, can_be_rounded(groups) ? even : groups.genes());
}

std::vector<ScreenedPair> screen_pairs(const Network& network, const EdgeSpace& space, const PairMeasure& evidence,
                                       const ScreenLimits& limits) {
    Sieve sieve(network, space, evidence, limits);
    if (space.has_list()) {
        sieve_listed_pairs(space, sieve);
    } else {
        sieve_all_pairs(network, limits.least_z, sieve);
    }
    return sieve.take();
}

std::vector<std::vector<int>> related_genes(const Samples& standardised, const EdgeSpace& space, std::int64_t count) {
    const Index genes = standardised.cols();
    const CorrelationBlocks exact(standardised);
    const Tiles tiles(standardised, exact);
    std::vector<std::vector<int>> related(genes);
    parallel_blocks(genes, tile_side, [&](Index begin, Index end) {
        std::vector<Closest> closest(end - begin, Closest(std::min(count, genes)));
        Eigen::MatrixXf tile;
        std::array<int, tile_side> positions{};
        for (Index row = 0; row < genes; row += tile_side) {
            check_cancelled();
            tiles.get(row, begin, tile);
            for (Index column = 0; column < end - begin; ++column) {
                const float* values = tile.col(column).data();
                const auto found = scan_pairs(values, values, std::min(tile_side, genes - row),
                                              {.in_cases = closest[column].threshold()}, positions.data());
                for (const int k : std::span(positions).first(found)) {
                    const auto gene = static_cast<int>(row + k);
                    if (gene != begin + column && space.may_regulate(gene))
                        closest[column].offer(std::abs(values[k]), gene);
                }
            }
        }
        for (Index gene = begin; gene < end; ++gene) related[gene] = closest[gene - begin].take();
    });
    return related;
}

}  // namespace rewired::consensus
