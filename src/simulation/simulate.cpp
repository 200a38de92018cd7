#include "rewired/simulate.hpp"

#include <algorithm>
#include <map>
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
std::string numbered_name(std::string_view prefix, Index number, Index count) {
    return fmt::format("{}{:0{}}", prefix, number, std::to_string(count).size());
}

Table truth_table(Draw& draw, const Texts& genes) {
    std::ranges::sort(draw.rewired, {}, [](const TrueEdge& edge) { return std::pair(edge.source, edge.target); });
    Texts sources, targets, places;
    Numbers cases, control;
    for (const TrueEdge& edge : draw.rewired) {
        sources.push_back(genes[edge.source]);
        targets.push_back(genes[edge.target]);
        cases.push_back(edge.case_value);
        control.push_back(edge.control_value);
        places.push_back(edge.place);
    }
    Table truth{{{"source", sources}, {"target", targets}, {"case", cases}, {"control", control}}};
    if (!draw.place_column.empty()) truth.set({draw.place_column, places});
    return truth;
}

Table prior_table(const std::vector<KnownEdge>& prior, const Texts& genes) {
    if (prior.empty()) return {};
    Texts regulators, targets;
    Integers signs;
    for (const KnownEdge& edge : prior) {
        regulators.push_back(genes[edge.source]);
        targets.push_back(genes[edge.target]);
        signs.push_back(edge.sign);
    }
    return {{{"regulator", regulators}, {"target", targets}, {"sign", signs}}};
}

Simulation as_tables(Draw draw, const Texts& genes, const SimulationOptions& options, std::uint64_t seed) {
    apply_margins(draw, options, seed);
    std::map<std::string, Index> sizes, named;
    for (const std::string& group : draw.groups) ++sizes[group];
    Table expression{{{"gene", genes}}};
    Texts names;
    for (Index sample = 0; sample < draw.values.rows(); ++sample) {
        const std::string& group = draw.groups[sample];
        names.push_back(numbered_name(group + "_", ++named[group], sizes[group]));
        const auto row = draw.values.row(sample);
        Column& column = expression.columns.emplace_back(Column{names.back(), Numbers(row.begin(), row.end())});
        if (options.margins == "counts") column.values = Integers(row.begin(), row.end());
    }
    Table samples{{{"sample", names}, {"group", draw.groups}}};
    for (Column& column : draw.columns.columns) samples.set(std::move(column));
    return {std::move(expression), std::move(samples), truth_table(draw, genes), prior_table(draw.prior, genes)};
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

Draw Draw::of_two(const Matrix& cases, const Matrix& control, std::vector<TrueEdge> rewired) {
    Draw draw{.values = Matrix(cases.rows() + control.rows(), cases.cols()),
              .groups = Texts(cases.rows(), "case"),
              .rewired = std::move(rewired)};
    draw.values << cases, control;
    draw.groups.resize(draw.values.rows(), "control");
    return draw;
}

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
    const bool has_design = !options.design.empty() && options.design != "two";
    Draw draw = (has_design ? draw_design : generator == "dag" ? draw_dags : draw_scale_free)(options, seed);
    Texts genes;
    for (Index gene = 1; gene <= draw.values.cols(); ++gene)
        genes.push_back(numbered_name("G", gene, draw.values.cols()));
    return as_tables(std::move(draw), genes, options, seed);
}

Simulation plant_edges(Study study, const Options& preparation, const SimulationOptions& options) {
    if (!options.generator.empty() && options.generator != "plant") {
        refuse("--generator {} makes its own data. Leave out either it or the expression file.", options.generator);
    }
    validate(options, "plant");
    if (!preparation.groups.empty() || !preparation.trait.empty() || !preparation.within.empty())
        refuse(
            "Planting needs two groups. Name them with --case and --control, or simulate with --design and no file.");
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
