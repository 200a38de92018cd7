#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/random.hpp"
#include "numeric/matrix.hpp"
#include "rewired/simulate.hpp"
#include "study/edge_space.hpp"
#include "study/groups.hpp"

namespace rewired {

/// An edge's strength in each group; 0 where the group lacks it.
struct TrueEdge {
    int source = 0;
    int target = 0;
    double case_value = 0;
    double control_value = 0;
    /// The group in which it stands out, or the level in which it differs.
    std::string place{};
};

/// Samples, and the edges that differ between their groups.
struct Draw {
    /// Samples in rows.
    Matrix values;
    Texts groups;
    /// Further columns of the sample table.
    Table columns;
    std::vector<TrueEdge> rewired;
    /// Empty, or the heading of the edges' places.
    std::string place_column;
    std::vector<KnownEdge> prior;

    static Draw of_two(const Matrix& cases, const Matrix& control, std::vector<TrueEdge> rewired = {});
};

/// For what differs from one cohort to the next. The network does not.
inline Random sampling_stream(const SimulationOptions& options, std::uint64_t seed, std::string_view purpose) {
    return {seed, purpose, static_cast<std::uint64_t>(options.cohort.value_or(1) - 1)};
}

/// Throws `InputError` for a value out of range, or an option that this generator would ignore.
void validate(const SimulationOptions& options, std::string_view generator);

/// The DiffGRN paper's generator: each gene is the sum of its regulators and noise, in a random acyclic network.
Draw draw_dags(const SimulationOptions& options, std::uint64_t seed);

/// One such network under --design: several groups, a trait, levels to compare within, or regulons.
Draw draw_design(const SimulationOptions& options, std::uint64_t seed);

/// The LDGM paper's generator: Gaussian graphical models on a scale-free network, and on a copy with edges swapped.
Draw draw_scale_free(const SimulationOptions& options, std::uint64_t seed);

/// Deals the samples of both groups out at random, then adds regulations between distinct pairs of genes.
Draw draw_planted(const Groups& groups, const SimulationOptions& options, std::uint64_t seed);

/// Passes each gene through one increasing function, the same in every group, or samples read counts from it.
void apply_margins(Draw& draw, const SimulationOptions& options, std::uint64_t seed);

/// Refuses a matrix of expression that would not fit in memory with its text.
void check_simulation_size(double genes, double samples);

}  // namespace rewired
