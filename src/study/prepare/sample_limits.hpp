#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "rewired/study.hpp"

namespace rewired {

enum class Extreme : std::int8_t { low = 1, high = -1 };

/// A sample's two lowest values, and how many genes have each. For the high side, those of the negated values.
struct SampleLimit {
    double value = std::numeric_limits<double>::infinity();
    double next = value;
    std::int64_t ties = 0;
    std::int64_t next_ties = 0;
};

std::vector<SampleLimit> sample_limits(const Expression& expression, Extreme side);

/// Whether more cells lie at the samples' limits than rounding explains.
bool are_piled_up(const std::vector<SampleLimit>& limits);

/// Normalising moves an assay's floor or ceiling by another amount in each sample, so that all genes which lie there
/// would rise and fall together. This gives each gene one value for all its cells at `limits`.
void tie_limits(Expression& expression, const std::vector<SampleLimit>& limits, Extreme side);

}  // namespace rewired
