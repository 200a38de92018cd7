// Each pair of samples is one bit of a gene's plane: which of the two is greater. Two genes disagree on a pair where
// their bits differ, so that counting takes one XOR and one population count for hundreds of pairs.
#include "numeric/correlation/kendall_planes.hpp"

#include <hwy/aligned_allocator.h>

#include <algorithm>
#include <cstring>

#include "base/parallel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "numeric/correlation/kendall_planes.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#ifndef REWIRED_KENDALL_PLANES_LAYOUT
#define REWIRED_KENDALL_PLANES_LAYOUT
namespace rewired::planes {

/// A 16-bit word compares one sample with this many earlier ones.
constexpr Index word_bits = 16;
/// The planes are built and counted a slice at a time, so that they stay in the cache.
constexpr Index slice_words = 4096;
/// The widest vector that Highway has.
constexpr Index vector_words = 128;
constexpr Index tile_genes = 32;

/// The words that compare the samples from `begin` to `end` with the 16 from `earlier` on.
struct Stretch {
    Index earlier, begin, end;
};

/// A slice of the planes of all genes. Each gene has `stride` 64-bit numbers, of which `length` are in use.
struct Slice {
    const std::uint64_t* greater;
    const std::uint64_t* untied;
    Index stride, length;
};

}  // namespace rewired::planes
#endif

HWY_BEFORE_NAMESPACE();
namespace rewired::planes::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

#undef REWIRED_COUNTS_WHOLE_LANES
#define REWIRED_COUNTS_WHOLE_LANES (HWY_TARGET == HWY_SCALAR || (HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3_DL))

Index winning_samples() {
    if (HWY_TARGET == HWY_SCALAR) return 1000;
    if (REWIRED_COUNTS_WHOLE_LANES) return 14000;
    return hn::Lanes(hn::ScalableTag<std::uint8_t>()) >= 32 ? 6000 : 3000;
}

/// Reads and writes up to a vector past the end.
template <bool MarkUntied>
HWY_INLINE void pack_words(const std::int16_t* ranks, const Stretch& stretch, std::int16_t* words) {
    const hn::ScalableTag<std::int16_t> d;
    for (Index sample = stretch.begin; sample < stretch.end; sample += hn::Lanes(d)) {
        const auto later = hn::LoadU(d, ranks + sample);
        auto bits = hn::Zero(d);
        for (Index bit = word_bits - 1; bit >= 0; --bit) {
            const auto earlier = hn::Set(d, ranks[stretch.earlier + bit]);
            const auto marked = MarkUntied ? hn::Ne(later, earlier) : hn::Gt(later, earlier);
            bits = hn::Sub(hn::Add(bits, bits), hn::VecFromMask(d, marked));
        }
        hn::StoreU(bits, d, words + (sample - stretch.begin));
    }
    // A sample among the 16 is compared only with those before it.
    for (Index sample = stretch.begin; sample < std::min(stretch.end, stretch.earlier + word_bits); ++sample) {
        words[sample - stretch.begin] &= static_cast<std::int16_t>((1 << (sample - stretch.earlier)) - 1);
    }
}

void pack_plane(const std::int16_t* ranks, const std::vector<Stretch>& stretches, bool mark_untied, Index length,
                std::uint64_t* plane) {
    std::int16_t words[slice_words + vector_words];
    Index used = 0;
    for (const Stretch& stretch : stretches) {
        mark_untied ? pack_words<true>(ranks, stretch, words + used) : pack_words<false>(ranks, stretch, words + used);
        used += stretch.end - stretch.begin;
    }
    std::fill(words + used, words + 4 * length, 0);
    std::memcpy(plane, words, length * sizeof(std::uint64_t));
}

using Bits = hn::Vec<hn::ScalableTag<std::uint64_t>>;

HWY_INLINE Bits count_bits(Bits bits) {
#if REWIRED_COUNTS_WHOLE_LANES
    return hn::PopulationCount(bits);
#else
    return hn::SumsOf8(hn::PopulationCount(hn::BitCast(hn::ScalableTag<std::uint8_t>(), bits)));
#endif
}

/// With ties, the concordant minus the discordant pairs; without, only the discordant ones.
template <bool Ties>
HWY_INLINE Bits compare(Bits greater, Bits untied, const Slice& slice, Index other) {
    const hn::ScalableTag<std::uint64_t> d;
    const Bits differ = hn::Xor(greater, hn::Load(d, slice.greater + other));
    if constexpr (!Ties) return count_bits(differ);
    const Bits both = hn::And(untied, hn::Load(d, slice.untied + other));
    return hn::Sub(count_bits(hn::AndNot(differ, both)), count_bits(hn::And(differ, both)));
}

/// Compares a gene with the four from `row` on.
template <bool Ties>
HWY_INLINE void compare_four(const Slice& slice, Index gene, Index row, std::int64_t* totals) {
    const hn::ScalableTag<std::uint64_t> d;
    Bits sum0 = hn::Zero(d), sum1 = sum0, sum2 = sum0, sum3 = sum0;
    for (Index at = 0; at < slice.length; at += hn::Lanes(d)) {
        const Bits greater = hn::Load(d, slice.greater + gene * slice.stride + at);
        const Bits untied = Ties ? hn::Load(d, slice.untied + gene * slice.stride + at) : greater;
        const Index other = row * slice.stride + at;
        sum0 = hn::Add(sum0, compare<Ties>(greater, untied, slice, other));
        sum1 = hn::Add(sum1, compare<Ties>(greater, untied, slice, other + slice.stride));
        sum2 = hn::Add(sum2, compare<Ties>(greater, untied, slice, other + 2 * slice.stride));
        sum3 = hn::Add(sum3, compare<Ties>(greater, untied, slice, other + 3 * slice.stride));
    }
    totals[0] = static_cast<std::int64_t>(hn::GetLane(hn::SumOfLanes(d, sum0)));
    totals[1] = static_cast<std::int64_t>(hn::GetLane(hn::SumOfLanes(d, sum1)));
    totals[2] = static_cast<std::int64_t>(hn::GetLane(hn::SumOfLanes(d, sum2)));
    totals[3] = static_cast<std::int64_t>(hn::GetLane(hn::SumOfLanes(d, sum3)));
}

/// Adds to the tile of the square matrix `scores` that starts at this row and column.
void count_tile(const Slice& slice, bool ties, Index first_row, Index first_column, Index genes, double* scores) {
    for (Index row = first_row; row < std::min(genes, first_row + tile_genes); row += 4) {
        for (Index gene = first_column; gene < std::min({genes, first_column + tile_genes, row + 3}); ++gene) {
            std::int64_t totals[4];
            ties ? compare_four<true>(slice, gene, row, totals) : compare_four<false>(slice, gene, row, totals);
            for (Index k = 0; k < std::min<Index>(4, genes - row); ++k) {
                scores[gene * genes + row + k] += static_cast<double>(ties ? totals[k] : -2 * totals[k]);
            }
        }
    }
}

}  // namespace rewired::planes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rewired {
namespace planes {
namespace {

HWY_EXPORT(winning_samples);
HWY_EXPORT(pack_plane);
HWY_EXPORT(count_tile);

Index round_up(Index count, Index multiple) {
    return (count + multiple - 1) / multiple * multiple;
}

/// Takes the next slice's words from `rest`, and says how many they are.
Index take_slice(Stretch& rest, std::vector<Stretch>& stretches) {
    stretches.clear();
    Index words = 0;
    while (words < slice_words && rest.begin < rest.end) {
        const Index taken = std::min(slice_words - words, rest.end - rest.begin);
        stretches.push_back({rest.earlier, rest.begin, rest.begin + taken});
        words += taken;
        rest.begin += taken;
        if (rest.begin == rest.end) rest = {rest.earlier + word_bits, rest.earlier + word_bits + 1, rest.end};
    }
    return words;
}

/// Builds the planes of all genes a slice at a time, and counts each slice.
class Counter {
public:
    explicit Counter(const DenseRanks& genes)
        : samples_(genes.ranks.rows()), genes_(genes.ranks.cols()), tile_has_ties_(tiles()) {
        ranks_.setZero(samples_ + vector_words, genes_);
        ranks_.topRows(samples_) = genes.ranks.cast<std::int16_t>();
        for (Index gene = 0; gene < genes_; ++gene) {
            if (genes.tied_pairs[gene] > 0) tile_has_ties_[gene / tile_genes] = any_ties_ = true;
        }
        const Index words = std::min(slice_words, samples_ * (samples_ / word_bits + 3) / 2);
        // The extra vector keeps the genes off the same sets of the cache.
        stride_ = (round_up(words, vector_words) + vector_words) / 4;
        const Index numbers = round_up(genes_, 4) * stride_;
        storage_ = hwy::AllocateAligned<std::uint64_t>(2 * numbers);
        if (!storage_) throw std::bad_alloc();
        std::fill_n(storage_.get(), any_ties_ ? 2 * numbers : numbers, 0);
        untied_ = storage_.get() + numbers;
    }

    void add_to(Matrix& scores) {
        std::vector<Stretch> stretches;
        for (Stretch rest{0, 1, samples_}; rest.begin < rest.end;) {
            const Index length = round_up(take_slice(rest, stretches), vector_words) / 4;
            parallel_blocks(genes_, tile_genes, [&](Index begin, Index end) { pack(stretches, length, begin, end); });
            const Slice slice{storage_.get(), untied_, stride_, length};
            parallel_for(tiles(), [&](Index column) {
                for (Index row = column; row < tiles(); ++row) {
                    HWY_DYNAMIC_DISPATCH(count_tile)
                    (slice, has_ties(row, column), row * tile_genes, column * tile_genes, genes_, scores.data());
                }
            });
        }
        // Tiles without ties hold minus twice the discordant pairs.
        const Index pairs = samples_ * (samples_ - 1) / 2;
        for (Index column = 0; column < genes_; ++column) {
            for (Index row = column + 1; row < genes_; ++row) {
                if (!has_ties(row / tile_genes, column / tile_genes)) scores(row, column) += static_cast<double>(pairs);
            }
        }
    }

private:
    [[nodiscard]] Index tiles() const { return (genes_ + tile_genes - 1) / tile_genes; }
    [[nodiscard]] bool has_ties(Index tile, Index other) const { return tile_has_ties_[tile] || tile_has_ties_[other]; }

    void pack(const std::vector<Stretch>& stretches, Index length, Index begin, Index end) {
        const auto pack_gene = HWY_DYNAMIC_DISPATCH(pack_plane);
        for (Index gene = begin; gene < end; ++gene) {
            pack_gene(ranks_.col(gene).data(), stretches, false, length, storage_.get() + gene * stride_);
            if (any_ties_) pack_gene(ranks_.col(gene).data(), stretches, true, length, untied_ + gene * stride_);
        }
    }

    Index samples_, genes_, stride_ = 0;
    Eigen::Matrix<std::int16_t, Eigen::Dynamic, Eigen::Dynamic> ranks_;
    std::vector<bool> tile_has_ties_;
    bool any_ties_ = false;
    hwy::AlignedFreeUniquePtr<std::uint64_t[]> storage_;
    std::uint64_t* untied_ = nullptr;
};

Index winning_samples_here() {
    return HWY_DYNAMIC_DISPATCH(winning_samples)();
}

}  // namespace
}  // namespace planes

Index samples_where_planes_win() {
    return planes::winning_samples_here();
}

void add_concordance_by_planes(const DenseRanks& genes, Matrix& scores) {
    planes::Counter(genes).add_to(scores);
}

}  // namespace rewired
#endif
