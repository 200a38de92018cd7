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

/// Five times what rounding to bytes does to a z-score.
constexpr double rounding_margin = 0.1;

/// Tiles of a correlation matrix: exact where it is held, and otherwise from bytes.
class Tiles {
public:
    Tiles(const Samples& values, const CorrelationBlocks& exact) : exact_(&exact) {
        if (values.cols() > CorrelationBlocks::most_genes_held) bytes_.emplace(values);
    }

    void get(Index row, Index column, Eigen::MatrixXf& tile) const {
        if (bytes_) return bytes_->tile(row, column, tile);
        Eigen::MatrixXf scratch;
        const Index rows = std::min(tile_side, exact_->genes() - row),
                    columns = std::min(tile_side, exact_->genes() - column);
        tile.resize(tile_side, tile_side);
        tile.topLeftCorner(rows, columns) = exact_->block(row, rows, column, columns, scratch);
    }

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
        for (const auto& [first, second] : pairs) {
            if (!space_.allows_pair(first, second)) continue;
            for (int group = 0; group < network_.count(); ++group)
                moments[group] = {1, 1, network_.correlations[group].between(first, second),
                                  network_.precision(group, 0)};
            ScreenedPair best{.evidence = -INFINITY};
            for (int apart = first_apart(); apart < network_.count(); ++apart) {
                Contrast view = contrast_of(network_.count(), apart, [&](int group) { return moments[group]; });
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

    /// Of two groups, each stands out as much as the other.
    [[nodiscard]] int first_apart() const { return network_.count() == 2 ? 1 : 0; }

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
    std::vector<std::pair<int, int>> pairs;
    for (const KnownEdge& edge : space.listed()) {
        if (edge.source < edge.target || !space.allows(edge.target, edge.source))
            pairs.emplace_back(std::minmax(edge.source, edge.target));
    }
    parallel_blocks(std::ssize(pairs), 4096,
                    [&](Index begin, Index end) { sieve.judge(std::span(pairs).subspan(begin, end - begin)); });
}

void sieve_all_pairs(const Network& network, double least_z, Sieve& sieve) {
    const int groups = network.count();
    const Index genes = network.groups.genes(), blocks = (genes + tile_side - 1) / tile_side;
    std::vector<Tiles> tiles;
    Eigen::ArrayXf precisions(groups);
    for (int group = 0; group < groups; ++group) {
        tiles.emplace_back(network.groups.each[group].values, network.correlations[group]);
        precisions[group] = network.precision(group, 0);
    }
    const Eigen::ArrayXf of_rest = precisions.sum() - precisions;
    const Eigen::ArrayXf gaps =
        (static_cast<float>(least_z - rounding_margin) * (1 / precisions + 1 / of_rest).sqrt()).tanh();

    // The longest strips go first, so that the threads end together.
    parallel_for(blocks, [&](Index strip) {
        const Index column = (blocks - 1 - strip) * tile_side;
        std::vector<Eigen::MatrixXf> tile(groups);
        Eigen::Array<float, tile_side, 1> sum, rest;
        std::array<int, tile_side> positions{};
        std::vector<std::pair<int, int>> pairs;
        for (Index row = 0; row <= column; row += tile_side) {
            check_cancelled();
            for (int group = 0; group < groups; ++group) tiles[group].get(row, column, tile[group]);
            for (Index second = column; second < std::min(genes, column + tile_side); ++second) {
                const Index count = std::min(tile_side, second - row), before = std::ssize(pairs);
                const auto in = [&](int group) { return tile[group].col(second - column).array().head(count); };
                const auto scan = [&](int apart, const float* others) {
                    const auto found =
                        scan_pairs(in(apart).data(), others, count, {.gap = gaps[apart]}, positions.data());
                    for (const int k : std::span(positions).first(found)) pairs.emplace_back(row + k, second);
                };
                if (groups == 2) {
                    scan(1, in(0).data());
                    continue;
                }
                sum.setZero();
                for (int group = 0; group < groups; ++group) sum.head(count) += precisions[group] * in(group);
                for (int apart = 0; apart < groups; ++apart) {
                    rest.head(count) = (sum.head(count) - precisions[apart] * in(apart)) * (1 / of_rest[apart]);
                    scan(apart, rest.data());
                }
                std::sort(pairs.begin() + before, pairs.end());
                pairs.erase(std::unique(pairs.begin() + before, pairs.end()), pairs.end());
            }
            sieve.judge(pairs);
            pairs.clear();
        }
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
