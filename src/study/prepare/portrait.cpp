#include <algorithm>

#include "base/parallel.hpp"
#include "study/prepare/columns.hpp"

namespace rewired {
namespace {

/// Enough to show the main components.
constexpr Index most_unadjusted_values = 2'000'000;
constexpr Index fewest_unadjusted_genes = 200;

Samples shown_values(const std::vector<ColumnSource>& columns, Index count, Index samples, bool adjusted) {
    constexpr Index block = 32;
    Samples values(samples, count);
    parallel_blocks(count, block, [&](Index begin, Index end) {
        for (Index k = begin; k < end; ++k) {
            const auto [layer, row] = columns[k * std::ssize(columns) / count].on(0);
            values.col(k) = layer.shown(row, adjusted);
        }
    });
    return values;
}

}  // namespace

Portrait portray_columns(const std::vector<ColumnSource>& columns, const Layer& expression, const Setting& setting) {
    const Index count = std::ssize(columns), samples = setting.samples();
    Portrait portrait{.values = shown_values(columns, count, samples, true), .technical = expression.technical()};
    if (setting.covariates.cols() > 0 || !setting.design.batches.empty()) {
        const Index some = std::min(count, std::max(fewest_unadjusted_genes, most_unadjusted_values / samples));
        portrait.unadjusted = shown_values(columns, some, samples, false);
    }
    return portrait;
}

}  // namespace rewired
