#include "numeric/difference/working_set.hpp"

#include <algorithm>
#include <new>
#include <numeric>

#include "base/parallel.hpp"

namespace rewired {

template <typename Real>
WorkingSet<Real>::WorkingSet(const CorrelationPair& pair, bool symmetric, const PairWeights& weights)
    : pair_(pair), weights_(weights), slot_of_gene_(pair.genes(), -1) {
    space_.symmetric = symmetric;
}

template <typename Real>
bool WorkingSet<Real>::assign(std::span<const Entry> entries) {
    const Index known = std::ssize(genes_);
    const auto slot = [&](int gene) {
        if (slot_of_gene_[gene] < 0) {
            slot_of_gene_[gene] = static_cast<int>(genes_.size());
            genes_.push_back(gene);
        }
        return slot_of_gene_[gene];
    };
    coordinates_.resize(entries.size());
    runs_.clear();
    for (int k = 0; k < std::ssize(entries); ++k) {
        coordinates_[k] = {.row = slot(entries[k].row),
                           .column = slot(entries[k].column),
                           .cost = 1 / weights_(entries[k].row, entries[k].column)};
        if (k == 0 || entries[k].column != entries[k - 1].column) runs_.push_back({k, k});
        ++runs_.back().end;
    }
    if (genes_.size() > most_working_genes) {
        for (const int gene : std::span(genes_).subspan(known)) slot_of_gene_[gene] = -1;
        genes_.resize(known);
        return false;
    }
    make_room(known);
    fetch_correlations(known);

    const auto x = [&](int row, int column) -> double { return space_.correlations[0][column * space_.stride + row]; };
    const auto y = [&](int row, int column) -> double { return space_.correlations[1][column * space_.stride + row]; };
    for (auto& [i, j, target, flatness, cost, place] : coordinates_) {
        target = x(i, j) - y(i, j);
        const bool mirrored = space_.symmetric && i != j;
        flatness = 1 / (mirrored ? (x(i, i) * y(j, j) + x(j, j) * y(i, i)) / 2 + x(i, j) * y(i, j) : x(i, i) * y(j, j));
    }
    space_.held = {};
    const Index most = most_held_unknowns(pair_.genes());
    if (std::ssize(entries) <= std::min(most, space_.length * (space_.symmetric ? 6 : 3)))
        hessian_.assign(coordinates_, most, space_);
    order_.resize(entries.size());
    std::iota(order_.begin(), order_.end(), 0);
    space_.coordinates = coordinates_;
    space_.runs = runs_;
    space_.order = order_;
    return true;
}

template <typename Real>
void WorkingSet<Real>::shuffle(bool within_columns) {
    random_.shuffle(runs_);
    if (!within_columns) return;
    for (const auto [begin, end] : runs_) {
        std::span<int> run = std::span(order_).subspan(begin, end - begin);
        random_.shuffle(run);
    }
}

template <typename Real>
void WorkingSet<Real>::make_room(Index known) {
    const Index genes = std::ssize(genes_), terms = space_.symmetric ? 2 : 1;
    space_.length = space_.whole_lines(genes);
    if (space_.length <= space_.stride) return;
    const Index wanted = std::min<Index>({genes * 3 / 2 + 64, pair_.genes(), most_working_genes});
    const Index stride = space_.stride_for(wanted), square = stride * stride;
    auto storage = hwy::AllocateAligned<Real>((2 + terms) * square + 2 * stride);
    if (!storage) throw std::bad_alloc();
    std::fill_n(storage.get(), 2 * square, 0);
    for (int side = 0; side < 2; ++side) {
        Real* matrix = storage.get() + side * square;
        for (Index slot = 0; slot < known; ++slot) {
            std::copy_n(space_.correlations[side] + slot * space_.stride, known, matrix + slot * stride);
        }
        space_.correlations[side] = matrix;
        space_.products[side] = side < terms ? matrix + 2 * square : nullptr;
        space_.rows[side] = storage.get() + (2 + terms) * square + side * stride;
    }
    storage_ = std::move(storage);
    space_.stride = stride;
}

template <typename Real>
void WorkingSet<Real>::fetch_correlations(Index known) {
    const Index stride = space_.stride;
    parallel_blocks(std::ssize(genes_) - known, 64, [&](Index begin, Index end) {
        const std::span<const int> so_far = std::span(genes_).first(known + end);
        for (const Side side : {Side::x, Side::y}) {
            Real* matrix = storage_.get() + (side == Side::x ? 0 : stride * stride);
            const Matrix block = pair_.block(side, so_far, so_far.last(end - begin));
            for (Index slot = known + begin; slot < known + end; ++slot) {
                const double* column = block.col(slot - known - begin).data();
                for (Index other = 0; other <= slot; ++other) {
                    matrix[other * stride + slot] = matrix[slot * stride + other] = static_cast<Real>(column[other]);
                }
            }
        }
    });
}

template class WorkingSet<float>;
template class WorkingSet<double>;

}  // namespace rewired
