#include "study/prepare/sample_limits.hpp"

#include <algorithm>
#include <cmath>

#include "numeric/median.hpp"

namespace rewired {
namespace {

void meet(SampleLimit& limit, double value, std::int64_t times) {
    if (!(value <= limit.next)) return;
    if (value < limit.value) {
        limit = {value, limit.value, times, limit.ties};
    } else if (value == limit.value) {
        limit.ties += times;
    } else {
        limit.next_ties = value == limit.next ? limit.next_ties + times : times;
        limit.next = value;
    }
}

}  // namespace

std::vector<SampleLimit> sample_limits(const Expression& expression, Extreme side) {
    const auto sign = static_cast<double>(side);
    std::vector<SampleLimit> limits(expression.samples.size());
    std::vector<std::int64_t> unstored(limits.size(), std::ssize(expression.genes));
    for (std::size_t cell = 0; cell < expression.values.size(); ++cell) {
        const std::size_t sample = expression.sample_of(cell);
        meet(limits[sample], sign * expression.values[cell], 1);
        --unstored[sample];
    }
    for (std::size_t sample = 0; sample < limits.size(); ++sample) {
        if (unstored[sample] > 0) meet(limits[sample], 0, unstored[sample]);
    }
    return limits;
}

bool are_piled_up(const std::vector<SampleLimit>& limits) {
    constexpr double standard_errors = 3;
    // Values thin out toward either end, so rounding ties no more at the limit than next to it.
    double at_limit = 0, beside = 0;
    for (const SampleLimit& limit : limits) {
        at_limit += static_cast<double>(std::max<std::int64_t>(limit.ties - 1, 0));
        beside += static_cast<double>(std::max<std::int64_t>(limit.next_ties - 1, 0));
    }
    return at_limit - beside > standard_errors * std::sqrt(at_limit + beside);
}

void tie_limits(Expression& expression, const std::vector<SampleLimit>& limits, Extreme side) {
    const auto sign = static_cast<double>(side);
    std::vector<double> tied;
    for (const SampleLimit& limit : limits) {
        if (limit.ties > 1) tied.push_back(limit.value);
    }
    if (tied.empty() || std::ranges::min(tied) == std::ranges::max(tied)) return;
    const double usual = median_of(tied);
    const auto is_at_limit = [&](std::size_t cell) {
        const SampleLimit& limit = limits[expression.sample_of(cell)];
        return limit.ties > 1 && limit.value != 0 && sign * expression.values[cell] == limit.value;
    };
    const auto start_of = [&](std::size_t gene) {
        return expression.is_sparse() ? static_cast<std::size_t>(expression.gene_starts[gene]) : gene * limits.size();
    };
    for (std::size_t gene = 0; gene < expression.genes.size(); ++gene) {
        double common = usual;
        for (std::size_t cell = start_of(gene); cell < start_of(gene + 1); ++cell) {
            if (!is_at_limit(cell)) common = std::min(common, sign * expression.values[cell]);
        }
        for (std::size_t cell = start_of(gene); cell < start_of(gene + 1); ++cell) {
            if (is_at_limit(cell)) expression.values[cell] = sign * common;
        }
    }
}

}  // namespace rewired
