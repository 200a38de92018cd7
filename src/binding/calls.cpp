#include <algorithm>
#include <iterator>

#include "base/fail.hpp"
#include "binding/keywords.hpp"
#include "output/exports/palette.hpp"
#include "rewired/confirm.hpp"
#include "rewired/folder.hpp"
#include "rewired/read.hpp"
#include "rewired/resumable.hpp"

namespace rewired::binding {

std::variant<Results, std::filesystem::path> run_call(const Call& call) {
    const Options options = options_of(call.arguments);
    if (options.out.empty() && !options.shard.empty())
        refuse("--shard needs a folder for its part of the work. Give --out too.");
    Job job = job_for_folder([&] { return study_of(call); }, options);
    if (!options.shard.empty()) return run_shard(job, options.shard, options.out, call.command);
    return run_into_folder(job, options.out, options.force, call.command);
}

Results confirm_call(const Results& first, const Call& call) {
    const Options options = options_of(call.arguments);
    Results results = confirm(first, study_of(call), options);
    results.set_command(call.command);
    if (!options.out.empty()) save_unless_busy(results, options.out, options.force);
    return results;
}

Simulation simulate_call(const Call& call) {
    const Options options = options_of(call.arguments);
    const SimulationOptions simulation = simulation_options_of(call.arguments);
    if (!options.out.empty()) refuse("A simulation is returned and not written. Leave out --out.");
    if (!call.expression.empty()) return plant_edges(study_of(call), options, simulation);
    const std::vector<Keyword> own = simulation_keywords();
    Texts given;
    for (const auto& [name, words] : call.arguments) given.push_back(name);
    if (call.samples) given.emplace_back("samples");
    if (call.genes) given.emplace_back("genes");
    for (const std::string& name : given) {
        if (name == "seed" || name == "threads" || name == "quiet") continue;
        if (std::ranges::count(own, name, &Keyword::name) > 0) continue;
        refuse("--{} needs expression data of your own. Sizes are set by --n-genes, --n-case and --n-control.", name);
    }
    return simulate(simulation, options.seed);
}

Results revised(Results results, const Call& call) {
    const Options options = options_of(call.arguments);
    if (call.arguments.contains("fdr")) reselect(results, options.fdr);
    if (!options.gene_sets.empty()) test_gene_set_file(results, options.gene_sets);
    if (call.tables.contains("gene_sets")) test_gene_set_table(results, call.tables.at("gene_sets"));
    if (!call.gene_sets.empty()) test_gene_sets(results, call.gene_sets);
    return results;
}

void save_unless_busy(Results results, const std::filesystem::path& folder, bool replace) {
    const FolderLock lock(folder);
    results.record.options.out = folder.string();
    save_results(results, folder, replace);
}

Evaluation evaluate_results(const NamedResults& results, const TrueEdges& edges, bool directed) {
    std::vector<Ranking> rankings;
    for (const auto& [name, one] : results) std::ranges::move(rankings_of(*one, name), std::back_inserter(rankings));
    const auto* pairs = std::get_if<1>(&edges);
    Truth truth = pairs != nullptr ? Truth{pairs->first, pairs->second} : read_truth(std::get<0>(edges), rankings);
    truth.directed = directed;
    return evaluate(rankings, truth);
}

std::vector<std::pair<std::string, std::string>> edge_colours() {
    std::vector<std::pair<std::string, std::string>> colours;
    colours.reserve(change_colours.size());
    for (const auto& [change, colour] : change_colours) colours.emplace_back(change, colour);
    return colours;
}

}  // namespace rewired::binding
