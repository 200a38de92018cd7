#include "rewired/simulate.hpp"

#include "base/progress.hpp"
#include "base/text.hpp"
#include "command.hpp"
#include "new_files.hpp"
#include "output/folder/tsv_writer.hpp"
#include "rewired/read.hpp"

namespace rewired::cli {
namespace {

const std::vector<std::string_view> planting_options = {
    "samples", "group",     "case",       "control", "layer", "sheet",       "orientation",
    "scale",   "transform", "covariates", "unit",    "genes", "top-variable"};

/// Even --force does not put a simulation in place of the data that it was made from.
void protect_inputs(const Study& study, const std::filesystem::path& folder) {
    for (const InputFile& input : study.inputs) {
        for (const char* name : {"expression.tsv", "samples.tsv", "truth.tsv"}) {
            std::error_code absent;
            if (!std::filesystem::equivalent(input.path, folder / name, absent)) continue;
            refuse("The simulation would replace its own input {}. Choose another --out.", input.path);
        }
    }
}

Simulation simulation_of(const Invocation& invocation, const std::filesystem::path& folder) {
    SimulationOptions options;
    for (const SimulationOptionDescription& option : simulation_option_descriptions()) {
        const std::string flag = "--" + std::string(option.name);
        if (invocation.has(flag)) set_simulation_option(options, option.name, invocation.word(flag));
    }
    if (invocation.has("expression")) {
        Study study = read_study({invocation.word("expression")}, invocation.options);
        protect_inputs(study, folder);
        return plant_edges(std::move(study), invocation.options, options);
    }
    for (const std::string_view name : planting_options) {
        if (!invocation.has("--" + std::string(name))) continue;
        refuse(
            "--{} describes your own data, but no expression file is named. Sizes are set by --n-genes, --n-case and "
            "--n-control.",
            name);
    }
    return simulate(options, invocation.options.seed);
}

void execute_simulate(const Invocation& invocation) {
    const std::filesystem::path folder = invocation.options.out.empty() ? "simulation" : invocation.options.out;
    const Simulation simulation = simulation_of(invocation, folder);
    std::vector<std::pair<std::string, std::string>> files = {{"expression.tsv", tsv_text(simulation.expression)},
                                                              {"samples.tsv", tsv_text(simulation.samples)},
                                                              {"truth.tsv", tsv_text(simulation.truth)}};
    if (!simulation.prior.columns.empty()) files.emplace_back("prior.tsv", tsv_text(simulation.prior));
    write_new_files(folder, files, invocation.options.force);
    announce(fmt::format("Wrote {} in {}, with {}, to {}.", count_of(simulation.expression.rows(), "gene"),
                         count_of(simulation.samples.rows(), "sample"),
                         count_of(simulation.truth.rows(), "rewired edge"), folder.string()));
}

}  // namespace

Command simulate_command() {
    Command command{.name = "simulate",
                    .help = "Write data whose rewired edges are known",
                    .arguments = {{"expression", "FILE", "Your own data, to plant edges in"}},
                    .shared_options = planting_options,
                    .execute = execute_simulate};
    for (const SimulationOptionDescription& option : simulation_option_descriptions()) {
        command.arguments.push_back(
            {"--" + std::string(option.name), std::string(option.placeholder), std::string(option.help)});
    }
    command.shared_options.insert(command.shared_options.end(), {"out", "seed", "threads", "quiet", "force"});
    return command;
}

}  // namespace rewired::cli
