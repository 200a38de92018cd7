#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "rewired/options.hpp"
#include "rewired/study.hpp"
#include "rewired/table.hpp"

namespace rewired {

/// `simulation_option_descriptions()` gives the meaning, range and default of each. Empty means not given.
struct SimulationOptions {
    std::string generator;
    std::optional<std::int64_t> n_genes;
    std::optional<std::int64_t> n_case;
    std::optional<std::int64_t> n_control;
    std::optional<double> density;
    std::optional<double> rewiring;
    std::optional<double> weight;
    std::optional<double> noise;
    std::optional<double> ridge;
    std::optional<std::int64_t> planted;
    std::string margins;
    std::optional<double> depth;
    std::string design;
    std::optional<std::int64_t> levels;
    std::optional<std::int64_t> cohort;
};

/// The one description of an option of `simulate`, for the command line, Python and R.
struct SimulationOptionDescription {
    using Field = std::variant<std::string SimulationOptions::*, std::optional<std::int64_t> SimulationOptions::*,
                               std::optional<double> SimulationOptions::*>;

    /// As on the command line, without the dashes in front.
    std::string_view name;
    std::string_view placeholder;
    Field field;
    std::string_view help;
    std::vector<std::string_view> choices{};
    double least = 0;
    double most = 0;
    /// The generators that use it; empty if all do.
    std::vector<std::string_view> generators{};
};

std::span<const SimulationOptionDescription> simulation_option_descriptions();

/// Sets an option from text. `_` may stand for `-` in the name.
void set_simulation_option(SimulationOptions& options, std::string_view name, const std::string& word);

/// A study whose rewired edges are known. docs/simulation.md gives the columns.
struct Simulation {
    Table expression;
    /// The groups are `case` and `control`, or for several `A`, `B` and so on.
    Table samples;
    Table truth;
    /// Empty but for the design `prior`.
    Table prior{};
};

/// Draws two networks and samples from each.
Simulation simulate(const SimulationOptions& options, std::int64_t seed);

/// Mixes the samples of a study into two groups that do not differ, and adds regulations to one or the other.
/// `preparation` chooses and normalises the study's genes and samples as for a run, and gives the seed.
Simulation plant_edges(Study study, const Options& preparation, const SimulationOptions& options);

}  // namespace rewired
