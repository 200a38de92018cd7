#pragma once

#include <cstdint>
#include <vector>

#include "study/cohort.hpp"
#include "study/design/covariates.hpp"
#include "study/prepare/measurements.hpp"

namespace rewired {

/// How far a cohort is taken.
enum class Extent : std::uint8_t { plan, values, values_or_sums };

/// Decides how a comparison is prepared, and applies that. `cohort` has its comparison, and gains the rest. `matrices`
/// are the platforms of expression, then the omics layers.
void prepare_cohort(std::vector<Measurements>& matrices, const Study& study, const DesignColumns& columns,
                    const Options& options, Extent extent, Cohort& cohort);

}  // namespace rewired
