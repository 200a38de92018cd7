#include "rewired/simulate.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "base/fail.hpp"
#include "base/machine.hpp"
#include "base/progress.hpp"
#include "base/units.hpp"
#include "simulation/generators.hpp"
#include "study/cohort.hpp"

namespace rewired {
namespace {

/// Padded with zeros, so that the names sort as their numbers do.
Texts numbered_names(std::string_view prefix, Index count) {
    Texts names;
    const std::size_t width = std::to_string(count).size();
    for (Index number = 1; number <= count; ++number) names.push_back(fmt::format("{}{:0{}}", prefix, number, width));
    return names;
}

Table truth_table(std::vector<TrueEdge> edges, const Texts& genes) {
    std::ranges::sort(edges, {}, [](const TrueEdge& edge) { return std::pair(edge.source, edge.target); });
    Texts sources, targets;
    Numbers cases, control;
    for (const TrueEdge& edge : edges) {
        sources.push_back(genes[edge.source]);
        targets.push_back(genes[edge.target]);
        cases.push_back(edge.case_value);
        control.push_back(edge.control_value);
    }
    return {{{"source", sources}, {"target", targets}, {"case", cases}, {"control", control}}};
}

Simulation as_tables(Draw draw, const Texts& genes, const SimulationOptions& options, std::uint64_t seed) {
    apply_margins(draw, options, seed);
    Table expression{{{"gene", genes}}};
    Texts samples, groups;
    const auto add_group = [&](const std::string& group, const Matrix& values) {
        const Texts names = numbered_names(group + "_", values.rows());
        for (Index sample = 0; sample < values.rows(); ++sample) {
            const auto row = values.row(sample);
            Column& column = expression.columns.emplace_back(Column{names[sample], Numbers(row.begin(), row.end())});
            if (options.margins == "counts") column.values = Integers(row.begin(), row.end());
            samples.push_back(names[sample]);
            groups.push_back(group);
        }
    };
    add_group("case", draw.cases);
    add_group("control", draw.control);
    return {std::move(expression), {{{"sample", samples}, {"group", groups}}}, truth_table(draw.rewired, genes)};
}

/// Lets a study of one condition pass for two groups.
void label_in_turn(Study& study, Options& preparation) {
    Texts labels;
    for (std::size_t sample = 0; sample < study.expression.samples.size(); ++sample) {
        labels.emplace_back(sample % 2 == 0 ? "first half" : "second half");
    }
    study.samples = {study.expression.origin, {preparation.group}, {labels}};
    preparation.case_group = "first half";
    preparation.control_group = "second half";
}

}  // namespace

void check_simulation_size(double genes, double samples) {
    constexpr double bytes_a_cell = 48;
    if (const double bytes = bytes_a_cell * genes * samples; bytes > usable_memory()) {
        refuse("{} genes in {} samples need {}, and {} are available. Ask for fewer of either.", genes, samples,
               byte_size(bytes), byte_size(usable_memory()));
    }
}

Simulation simulate(const SimulationOptions& options, std::int64_t seed) {
    const std::string generator = options.generator.empty() ? "dag" : options.generator;
    if (generator == "plant") refuse("--generator plant adds edges to your own data. Name an expression file.");
    validate(options, generator);
    Draw draw = generator == "dag" ? draw_dags(options, seed) : draw_scale_free(options, seed);
    const Texts genes = numbered_names("G", draw.cases.cols());
    return as_tables(std::move(draw), genes, options, seed);
}

Simulation plant_edges(Study study, const Options& preparation, const SimulationOptions& options) {
    if (!options.generator.empty() && options.generator != "plant") {
        refuse("--generator {} makes its own data. Leave out either it or the expression file.", options.generator);
    }
    validate(options, "plant");
    Options settled = preparation;
    if (study.samples.columns.empty()) label_in_turn(study, settled);
    const Cohort cohort = std::move(assemble_cohorts(std::move(study), settled).front());
    const std::vector<int> units = independent_units(cohort);
    if (std::set(units.begin(), units.end()).size() < units.size()) {
        refuse(
            "Planting deals the samples out one by one, but some come from the same donor. Keep one sample of each, "
            "or give --unit none if they are independent.");
    }
    for (const std::string& note : cohort.notes) announce(note);
    return as_tables(draw_planted(observed_groups(cohort), options, settled.seed), cohort.genes, options, settled.seed);
}

}  // namespace rewired
