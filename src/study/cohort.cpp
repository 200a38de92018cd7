#include "study/cohort.hpp"

#include <algorithm>
#include <set>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "study/matching/copy_check.hpp"
#include "study/prepare/columns.hpp"

namespace rewired {
namespace {

/// Copy numbers are whole too, but small.
std::string_view omics_scale(const Expression& features) {
    return std::ranges::any_of(features.values, [](double value) { return value > 100; }) ? "auto" : "continuous";
}

/// The platforms of expression, then the omics layers.
std::vector<Measurements> take_matrices(Study& study, const Options& options, std::vector<std::string>& notes) {
    std::vector<Measurements> matrices;
    matrices.emplace_back(std::move(study.expression), options.scale, notes);
    for (Expression& platform : study.platforms) matrices.emplace_back(std::move(platform), options.scale, notes);
    std::set<std::string> names = {expression_layer};
    for (OmicsLayer& layer : study.omics) {
        if (!names.insert(layer.name).second)
            refuse("two layers are named '{}'. Give --omics another name", layer.name);
        const std::string_view scale = omics_scale(layer.features);
        matrices.emplace_back(std::move(layer.features), scale, notes);
    }
    for (const Measurements& matrix : matrices) {
        if (matrix.gene_count() == 0)
            refuse("{} has no row with a name. Check it with `rewired inspect`", matrix.origin());
        if (!matrix.are_counts()) continue;
        notes.push_back(fmt::format("{} was taken as counts, and corrected for sequencing depth from its {}.",
                                    matrix.origin(), count_of(matrix.gene_count(), "gene")));
    }
    return matrices;
}

std::vector<ColumnSource> choose_columns(std::vector<Layer>& layers, const Study& study, const Options& options,
                                         Cohort& cohort) {
    const std::span<Layer> platforms(layers.data(), 1 + study.platforms.size());
    const Measurements& expression = layers[0].measurements();
    std::vector<ColumnSource> columns;
    for (ChosenGene& gene : choose_genes(platforms, study, options, cohort)) {
        const std::string& name = expression.genes()[gene.rows[0]];
        columns.push_back({name, expression_layer, platforms, std::move(gene)});
    }
    for (std::size_t platform = 0; platform < platforms.size(); ++platform) {
        std::vector<int> rows(columns.size());
        std::ranges::transform(columns, rows.begin(),
                               [&](const ColumnSource& column) { return column.gene.rows[platform]; });
        platforms[platform].focus_on(rows, cohort.notes);
    }
    for (std::size_t k = 0; k < study.omics.size(); ++k) {
        add_omics(study.omics[k].name, layers[platforms.size() + k], expression, columns, cohort);
    }
    std::ranges::stable_sort(columns, {}, &ColumnSource::name);
    return columns;
}

void describe_columns(const std::vector<ColumnSource>& columns, Cohort& cohort) {
    Numbers differences, p_values, q_values;
    for (const ColumnSource& column : columns) {
        const auto [layer, row] = column.on(0);
        const std::vector<std::string>& aliases = layer.measurements().aliases();
        cohort.genes.push_back(column.name);
        cohort.aliases.push_back(aliases.empty() ? "" : aliases[row]);
        cohort.layers.push_back(column.layer_name);
        differences.push_back(column.gene.summary.change.difference);
        p_values.push_back(column.gene.summary.change.p_value);
        q_values.push_back(column.gene.summary.q_value);
    }
    if (std::ranges::all_of(cohort.aliases, &std::string::empty)) cohort.aliases.clear();
    cohort.level_tests = {
        {{"expression_difference", differences}, {"expression_p_value", p_values}, {"expression_q_value", q_values}}};
}

void assign_roles(const std::optional<GeneList>& regulators, Cohort& cohort) {
    std::vector<bool> is_target;
    for (const std::string& layer : cohort.layers) is_target.push_back(layer == expression_layer);
    if (!regulators && std::ranges::count(is_target, false) == 0) return;
    std::vector<bool> is_source =
        regulators ? match_list(*regulators, cohort.genes, cohort.aliases, "the genes in use", cohort.notes)
                   : std::vector<bool>(cohort.genes.size(), true);
    for (std::size_t column = 0; column < cohort.genes.size(); ++column) {
        if (!is_target[column]) is_source[column] = true;
    }
    cohort.space.keep_roles(std::move(is_source), std::move(is_target));
}

std::string describe_preparation(const Cohort& cohort, const StudyPlan& plan, bool counts, const Options& options) {
    std::vector<std::string> steps, adjusted = options.covariates;
    if (plan.design.covariates.cols() > plan.covariates.cols())
        adjusted.emplace_back(counts ? "depth" : "the share of genes detected");
    if (!cohort.cis_terms.empty()) adjusted.emplace_back("the gene's own omics features");
    if (counts) steps.emplace_back("corrected for sequencing depth, thinned to equal coverage in the two groups");
    if (!plan.design.clusters.empty()) steps.emplace_back("centred within each donor");
    if (!adjusted.empty()) steps.push_back("adjusted for " + examples(adjusted, adjusted.size()));
    steps.emplace_back(options.transform == "normal" ? "turned into normal scores within each group"
                                                     : "standardised within each group");
    return fmt::format("Each gene was {}.", examples(steps, steps.size()));
}

}  // namespace

Cohort assemble_cohort(Study study, const Options& options) {
    Cohort cohort;
    cohort.notes = std::move(study.notes);
    const std::vector<std::string> all_samples = study.expression.samples;
    std::vector<Measurements> matrices = take_matrices(study, options, cohort.notes);

    std::vector<MeasuredSamples> measured(matrices.size());
    std::ranges::transform(matrices, measured.begin(), [](const Measurements& matrix) {
        return MeasuredSamples{matrix.origin(), matrix.measured_samples()};
    });
    const DesignColumns design_columns = choose_samples(study.samples, all_samples, measured, options, cohort);
    StudyPlan plan = plan_study(design_columns, cohort.is_case, cohort.notes);

    std::vector<Layer> layers;
    for (Measurements& matrix : matrices) {
        matrix.use_samples(cohort.samples);
        // Samples without a change in copy number are alike, and no copies.
        const bool is_expression = layers.size() <= study.platforms.size();
        if (is_expression && options.unit.empty() && options.permutations != 0) {
            check_for_copies(matrix, cohort.samples, cohort.is_case, cohort.notes);
        }
        layers.emplace_back(matrix, plan, options.transform == "normal");
    }
    const std::vector<ColumnSource> columns = choose_columns(layers, study, options, cohort);
    describe_columns(columns, cohort);
    assign_roles(study.regulators, cohort);
    if (const std::optional<Vector> depth = layers[0].depth_covariate()) {
        add_covariate(plan, *depth);
        // Values as sparse as those of single cells are noisier at low depth, and only counts can be thinned.
        if (!matrices[0].are_counts() && layers[0].zero_share() > 0.3) stratify_by_depth(plan, *depth, cohort.notes);
    }

    cohort.design = plan.design;
    cohort.platforms.resize(study.platforms.size());
    pool_columns(columns, plan, options, cohort);
    cohort.preparation = describe_preparation(cohort, plan, matrices[0].are_counts(), options);
    cohort.permuting = "Labels are exchangeable " + plan.permuting + ".";
    return cohort;
}

}  // namespace rewired
