#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/fail.hpp"
#include "base/option_words.hpp"
#include "simulation/generators.hpp"

namespace rewired {
namespace {

using Description = SimulationOptionDescription;

std::vector<Description> describe_simulation_options() {
    using Of = SimulationOptions;
    constexpr auto dag = "dag", scale_free = "scale-free", plant = "plant";
    // clang-format off
    return {
        {"generator", "WORD", &Of::generator,
         "dag (the DiffGRN paper's), scale-free (the LDGM paper's) or plant (in your data) [dag; plant with a file]",
         {dag, scale_free, plant}},
        {"design", "WORD", &Of::design,
         "dag: two (groups), groups (several), trait (an age), within (cell types) or prior (regulons) [two]",
         {"two", "groups", "trait", "within", "prior"}, 0, 0, {dag}},
        {"levels", "N", &Of::levels, "How many groups or cell types the design has [3]", {}, 2, 26, {dag}},
        {"cohort", "N", &Of::cohort, "Another number draws other samples from the same networks [1]", {}, 1, 1e9,
         {dag, scale_free}},
        {"n-genes", "N", &Of::n_genes, "Genes [dag 200, scale-free 100]", {}, 2, 1e6, {dag, scale_free}},
        {"n-case", "N", &Of::n_case, "Samples of the cases [dag 100, scale-free 300, plant as in the data]", {}, 2, 1e7},
        {"n-control", "N", &Of::n_control, "Samples of the controls [as --n-case]", {}, 2, 1e7},
        {"density", "X", &Of::density, "The share of pairs that are linked [dag 1/genes, scale-free 0.05]", {}, 0, 1,
         {dag, scale_free}},
        {"rewiring", "X", &Of::rewiring,
         "The share of edges rewired [dag: independent networks, or 0.2 with a design; scale-free 0.1]",
         {}, 0, 1, {dag, scale_free}},
        {"weight", "X", &Of::weight, "The strength of an edge [dag 1, scale-free 0.3, plant 0.8]", {}, 1e-6, 1e3},
        {"noise", "X", &Of::noise, "dag: the standard deviation of each gene's own noise [0.1]", {}, 1e-6, 1e6, {dag}},
        {"ridge", "X", &Of::ridge, "scale-free: the least eigenvalue of each precision matrix [0.2]", {}, 1e-6, 1e6,
         {scale_free}},
        {"planted", "N", &Of::planted, "plant: regulations to add, half in each group [20, or a tenth of the genes]",
         {}, 0, 1e9, {plant}},
        {"margins", "WORD", &Of::margins, "Each gene's distribution: normal, skewed, heavy, mixed or counts [normal]",
         {"normal", "skewed", "heavy", "mixed", "counts"}},
        {"depth", "X", &Of::depth, "With counts: the median count of a gene in a sample [50]", {}, 1e-3, 1e5},
    };
    // clang-format on
}

void read_word(std::string& value, const Description& option, const std::string& word) {
    value = among_choices(option.name, word, option.choices);
}

void read_word(std::optional<double>& value, const Description& option, const std::string& word) {
    value = number_in_range(option.name, word, option.least, option.most);
}

void read_word(std::optional<std::int64_t>& value, const Description& option, const std::string& word) {
    value = whole_number_in_range(option.name, word, option.least, option.most);
}

std::string given_word(const std::string& value) {
    return value;
}

template <typename Number>
std::string given_word(const std::optional<Number>& value) {
    return value ? fmt::format("{}", *value) : "";
}

}  // namespace

std::span<const SimulationOptionDescription> simulation_option_descriptions() {
    static const std::vector<Description> descriptions = describe_simulation_options();
    return descriptions;
}

void set_simulation_option(SimulationOptions& options, std::string_view name, const std::string& word) {
    for (const Description& option : simulation_option_descriptions()) {
        if (keyword_name(option.name) != keyword_name(name)) continue;
        std::visit([&](auto field) { read_word(options.*field, option, word); }, option.field);
        return;
    }
    refuse("There is no option '{}'. See `rewired simulate --help`.", name);
}

void validate(const SimulationOptions& options, std::string_view generator) {
    SimulationOptions scratch;
    for (const Description& option : simulation_option_descriptions()) {
        const std::string word = std::visit([&](auto field) { return given_word(options.*field); }, option.field);
        if (word.empty()) continue;
        set_simulation_option(scratch, option.name, word);
        if (!option.generators.empty() && std::ranges::count(option.generators, generator) == 0) {
            refuse("--{} has no meaning for the generator {}. Leave it out, or use --generator {}.", option.name,
                   generator, fmt::join(option.generators, " or "));
        }
    }
    if (options.levels && options.design != "groups" && options.design != "within")
        refuse("--levels counts groups or cell types. Add --design groups or --design within.");
    if (options.n_control && options.design == "groups")
        refuse("--design groups has no controls. --n-case sets the size of every group.");
    if (options.depth && options.margins != "counts") refuse("--depth is for counts. Add --margins counts.");
}

}  // namespace rewired
