#include "numeric/difference/gradient_screen.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <iterator>

#include "base/parallel.hpp"
#include "base/progress.hpp"
#include "numeric/kernels/product.hpp"

namespace rewired {
namespace {

std::vector<Entry> with_upper_triangle(std::span<const Entry> lower, int genes) {
    // A counting sort by column. Taking the mirrors first leaves each column's rows in order.
    std::vector<std::size_t> next(genes + 1);
    for (const Entry& entry : lower) {
        ++next[entry.column + 1];
        if (entry.row != entry.column) ++next[entry.row + 1];
    }
    for (int gene = 0; gene < genes; ++gene) next[gene + 1] += next[gene];
    std::vector<Entry> all(next.back());
    for (const auto& [row, column, value] : lower) {
        if (row != column) all[next[row]++] = {column, row, value};
    }
    for (const Entry& entry : lower) all[next[entry.column]++] = entry;
    return all;
}

/// Keeps the `most` entries of largest size, in their order, and returns the least of those sizes.
double keep_largest(std::vector<Entry>& entries, std::size_t most) {
    std::vector<double> values(entries.size());
    std::ranges::transform(entries, values.begin(), [](const Entry& entry) { return std::abs(entry.value); });
    const auto last_kept = values.begin() + static_cast<std::ptrdiff_t>(most) - 1;
    std::ranges::nth_element(values, last_kept, std::greater<>());
    auto equal_left = std::count(values.begin(), last_kept + 1, *last_kept);
    std::size_t kept = 0;
    for (const Entry& entry : entries) {
        const double size = std::abs(entry.value);
        if (size > *last_kept || (size == *last_kept && equal_left-- > 0)) entries[kept++] = entry;
    }
    entries.resize(kept);
    return *last_kept;
}

/// The tile of `left * right'` from this row and column on.
void multiply_tile(const Eigen::MatrixXf& left, const Eigen::MatrixXf& right, int row, int column,
                   const ProductOptions& options, Eigen::MatrixXf& tile) {
    multiply(tile, left.middleRows(row, tile.rows()), right.middleRows(column, tile.cols()).transpose(), options);
}

Eigen::MatrixXf genes_in_columns(const Eigen::MatrixXf& factor) {
    Eigen::MatrixXf transposed(factor.cols(), factor.rows());
    parallel_blocks(factor.rows(), 64, [&](Index begin, Index end) {
        transposed.middleCols(begin, end - begin) = factor.middleRows(begin, end - begin).transpose();
    });
    return transposed;
}

/// A range of columns, and its entries that are larger in size than `floor`.
struct Panel {
    int begin = 0, end = 0;
    /// The floor rises to keep the list about this long.
    std::size_t room = 0;
    double floor = 0;
    std::vector<Entry> listed{};

    /// If `symmetric` it reads the lower triangle, and if `averaged` that of the mean with the transpose.
    void scan(const FactoredMatrix& matrix, bool symmetric, bool averaged) {
        constexpr int tile_rows = 1024;
        const int genes = static_cast<int>(matrix.left.rows());
        Eigen::MatrixXf tile;
        for (int row = symmetric ? begin : 0; row < genes; row += tile_rows) {
            check_cancelled();
            tile.resize(std::min(tile_rows, genes - row), end - begin);
            if (matrix.left.cols() == 0) {
                tile.setZero();
            } else {
                multiply_tile(matrix.left, matrix.right, row, begin, {.weight = averaged ? 0.5 : 1}, tile);
                if (averaged) multiply_tile(matrix.right, matrix.left, row, begin, {.weight = 0.5, .add = true}, tile);
            }
            for (int column = begin; column < end; ++column) {
                float* values = tile.col(column - begin).data();
                const bool on_diagonal = column >= row && column < row + tile.rows();
                if (on_diagonal && matrix.diagonal_offset.size() > 0)
                    values[column - row] -= matrix.diagonal_offset[column];
                const int first = symmetric ? std::max(row, column) : row;
                const float* offsets = matrix.offset != nullptr ? matrix.offset->col(column).data() + first : nullptr;
                int positions[tile_rows];
                values += first - row;
                const Index found =
                    list_gaps(values, offsets, row + tile.rows() - first, static_cast<float>(floor), positions);
                for (const int k : std::span(positions, found)) {
                    listed.push_back({first + k, column, values[k] - (offsets != nullptr ? offsets[k] : 0)});
                }
                if (listed.size() > 2 * room) floor = keep_largest(listed, room);
            }
        }
        if (genes > tile_rows) std::ranges::sort(listed, by_position);
    }
};

/// For each gene, u or v: the root of its squared correlations with the ends of the changes, weighted by their size.
Vector reach_of_change(const CorrelationPair& pair, Side side, std::span<const Entry> before,
                       std::span<const Entry> after) {
    std::vector<Entry> merged;
    for (const auto& [row, column, value] : before) merged.push_back({row, column, -value});
    merged.insert(merged.end(), after.begin(), after.end());
    std::inplace_merge(merged.begin(), merged.begin() + std::ssize(before), merged.end(), by_position);
    std::vector<double> weights(pair.genes());
    for (std::size_t k = 0; k < merged.size(); ++k) {
        double change = merged[k].value;
        if (k + 1 < merged.size() && !by_position(merged[k], merged[k + 1])) change += merged[++k].value;
        weights[side == Side::x ? merged[k].row : merged[k].column] += std::abs(change);
    }
    std::vector<WeightedColumn> ends;
    for (int gene = 0; gene < pair.genes(); ++gene) {
        if (weights[gene] > 0) ends.push_back({gene, weights[gene]});
    }
    return pair.weighted_squares(side, ends).cwiseSqrt();
}

}  // namespace

double rounding_margin(std::span<const Entry> d) {
    double squares = 0;
    for (const Entry& entry : d) squares += entry.value * entry.value;
    return 4e-6 * (1 + std::sqrt(squares));
}

GradientScreen::GradientScreen(const CorrelationPair& pair, bool symmetric, const PairWeights& weights,
                               bool subtract_difference)
    : pair_(pair), weights_(weights), symmetric_(symmetric), subtract_difference_(subtract_difference) {
    const auto& listed = weights.pairs();
    if (!listed) return;
    steep_ = symmetric ? *listed : with_upper_triangle(*listed, pair.genes());
    for (int gene = 0; gene < pair.genes(); ++gene) steep_.push_back({gene, gene, 1});
    std::ranges::sort(steep_, by_position);
    for (const Entry& entry : steep_) steep_weights_.push_back(entry.value);
}

void GradientScreen::check(std::span<const Entry> d, double level) {
    std::vector<Entry> mirrored;
    if (symmetric_) d = mirrored = with_upper_triangle(d, pair_.genes());
    const FactoredMatrix gradient = pair_.sandwich(d, subtract_difference_);
    if (weights_.pairs()) {
        evaluate_steep(gradient, d);
        for (std::size_t k = 0; k < steep_.size(); ++k) steep_[k].value *= steep_weights_[k];
    } else if (!reuses_scans() || !check_near_entries(gradient, d, level)) {
        scan(gradient, d, level);
    }
}

void GradientScreen::scan(const FactoredMatrix& gradient, std::span<const Entry> d, double level) {
    const int genes = pair_.genes(), width = std::clamp(genes / 64 * 16, symmetric_ ? 32 : 128, 256);
    const double margin = rounding_margin(d), floor = (reuses_scans() ? 0.4 : 0.9) * level - margin;
    const std::size_t room_per_gene = reuses_scans() ? 32 : 1;
    std::vector<Panel> panels;
    for (int begin = 0; begin < genes; begin += width) {
        panels.push_back({begin, std::min(genes, begin + width), room_per_gene * width, floor});
    }
    for (const Entry& entry : d) panels[entry.column / width].room += 2;
    // At D = 0 the gradient is symmetric as it is.
    const bool averaged = symmetric_ && !d.empty();
    // Only the highest floor bounds what is not listed, so the others start from the first panel's.
    panels.front().scan(gradient, symmetric_, averaged);
    parallel_for(std::ssize(panels) - 1, [&](std::int64_t k) {
        panels[k + 1].floor = panels.front().floor;
        panels[k + 1].scan(gradient, symmetric_, averaged);
    });

    steep_.clear();
    unlisted_bound_ = 0;
    for (const Panel& panel : panels) {
        for (const auto& [row, column, value] : panel.listed) {
            steep_.push_back({row, column, value + std::copysign(margin, value)});
        }
        unlisted_bound_ = std::max(unlisted_bound_, panel.floor + margin);
    }
    if (!reuses_scans()) return;
    scanned_d_.assign(d.begin(), d.end());
    scanned_ = steep_;
}

bool GradientScreen::check_near_entries(const FactoredMatrix& gradient, std::span<const Entry> d, double level) {
    if (unlisted_bound_ > level) return false;
    const Vector u = reach_of_change(pair_, Side::x, scanned_d_, d), v = reach_of_change(pair_, Side::y, scanned_d_, d);
    if (unlisted_bound_ + u.maxCoeff() * v.maxCoeff() > level) return false;

    steep_.clear();
    for (const Entry& entry : scanned_) {
        const auto [i, j, value] = entry;
        if (std::abs(value) + std::max(u[i] * v[j], u[j] * v[i]) > 0.94 * level) steep_.push_back(entry);
    }
    evaluate_steep(gradient, d);
    return true;
}

void GradientScreen::evaluate_steep(const FactoredMatrix& gradient, std::span<const Entry> d) {
    const Eigen::MatrixXf left = genes_in_columns(gradient.left), right = genes_in_columns(gradient.right);
    const double margin = rounding_margin(d);
    parallel_blocks(std::ssize(steep_), 4096, [&](Index begin, Index end) {
        for (auto& [i, j, bound] : std::span(steep_).subspan(begin, end - begin)) {
            float value = left.col(i).dot(right.col(j));
            if (symmetric_) value = (value + left.col(j).dot(right.col(i))) / 2;
            if (gradient.offset != nullptr) value -= (*gradient.offset)(i, j);
            if (i == j && gradient.diagonal_offset.size() > 0) value -= gradient.diagonal_offset[i];
            bound = value + std::copysign(margin, value);
        }
    });
}

double GradientScreen::largest_difference() {
    check({}, 0);
    double bound = 0, largest = 0;
    for (const Entry& entry : steep_) bound = std::max(bound, std::abs(entry.value));
    for (const auto& [row, column, value] : steep_) {
        if (std::abs(value) < bound - 2 * rounding_margin({})) continue;
        const double difference = pair_.at(Side::x, row, column) - pair_.at(Side::y, row, column);
        largest = std::max(largest, weights_(row, column) * std::abs(difference));
    }
    return largest;
}

std::size_t admit_steepest(std::vector<Entry>& entries, const std::vector<Entry>& steep, double level,
                           std::size_t most) {
    std::vector<Entry> lacking;
    auto present = entries.begin();
    for (const Entry& entry : steep) {
        if (!(std::abs(entry.value) > level)) continue;
        while (present != entries.end() && by_position(*present, entry)) ++present;
        if (present == entries.end() || by_position(entry, *present)) lacking.push_back(entry);
    }
    const std::size_t count = lacking.size();
    if (count == 0) return 0;
    if (count > most) keep_largest(lacking, most);
    for (Entry& entry : lacking) entry.value = 0;
    std::vector<Entry> merged(entries.size() + lacking.size());
    std::ranges::merge(entries, lacking, merged.begin(), by_position);
    entries = std::move(merged);
    return count;
}

}  // namespace rewired
