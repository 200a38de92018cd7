#include "study/preparation.hpp"

#include <algorithm>
#include <cmath>

#include "base/fail.hpp"
#include "base/machine.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "study/atlas/folds.hpp"
#include "study/matching/independence.hpp"
#include "study/omics/omics.hpp"
#include "study/prepare/columns.hpp"

namespace rewired {
namespace {

/// Depth is a covariate above this share of zeros.
constexpr double zeros_that_carry_depth = 0.1;
/// Values as sparse as those of single cells are noisier at low depth, and only counts can be thinned.
constexpr double zeros_of_single_cells = 0.3;

void list_silent_genes(const std::vector<ChosenGene>& genes, const Layer& layer, Cohort& cohort) {
    const Measurements& expression = layer.measurements();
    for (const auto& [rows, summary] : genes) {
        const std::string alias = expression.aliases().empty() ? "" : expression.aliases()[rows[0]];
        cohort.silent_genes.push_back({expression.genes()[rows[0]], alias, layer.group_of_band(summary.silence->off),
                                       layer.group_of_band(summary.silence->on), summary.change.difference,
                                       summary.change.p_value, summary.q_value});
    }
    std::ranges::stable_sort(cohort.silent_genes, std::greater{},
                             [](const SilentGene& gene) { return std::abs(gene.difference); });
    if (genes.empty()) return;
    cohort.notes.push_back(fmt::format("Found {} off in one group and on in another, with no relations to compare.",
                                       count_of(std::ssize(genes), "gene")));
}

std::vector<ColumnSource> choose_columns(std::vector<Layer>& layers, const Study& study, const Options& options,
                                         Cohort& cohort) {
    const std::span<Layer> platforms(layers.data(), 1 + study.platforms.size());
    const Measurements& expression = layers[0].measurements();
    std::vector<ColumnSource> columns;
    GeneChoice choice = choose_genes(platforms, study, options, cohort);
    list_silent_genes(choice.silent, layers[0], cohort);
    for (ChosenGene& gene : choice.tested) {
        const std::string& name = expression.genes()[gene.rows[0]];
        columns.push_back({name, expression_layer, platforms, std::move(gene)});
    }
    for (std::size_t platform = 0; platform < platforms.size(); ++platform) {
        std::vector<int> rows(columns.size());
        std::ranges::transform(columns, rows.begin(),
                               [&](const ColumnSource& column) { return column.gene.rows[platform]; });
        platforms[platform].focus_on(rows);
    }
    for (std::size_t k = 0; k < study.omics.size(); ++k) {
        add_omics(omics_role(study.omics[k].name), layers[platforms.size() + k], expression, columns, cohort);
    }
    std::ranges::stable_sort(columns, {}, &ColumnSource::name);
    return columns;
}

void describe_columns(const std::vector<ColumnSource>& columns, const Measurements& expression, Variables& cohort) {
    const Texts& aliases = expression.aliases();
    cohort.input_genes = {
        {{"gene", expression.genes()}, {"alias", aliases.empty() ? Texts(expression.gene_count()) : aliases}}};
    Numbers differences, p_values, q_values;
    for (const ColumnSource& column : columns) {
        const auto [layer, row] = column.on(0);
        const Texts& own_aliases = layer.measurements().aliases();
        cohort.genes.push_back(column.name);
        cohort.aliases.push_back(own_aliases.empty() ? "" : own_aliases[row]);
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
    is_target.reserve(cohort.layers.size());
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

DepthUse choose_depth_use(const Plan& plan) {
    const MatrixPlan& expression = plan.matrices.front();
    if (!plan.normal_scores || expression.genes < genes_that_tell_depth ||
        !(expression.zero_share > zeros_that_carry_depth))
        return DepthUse::none;
    const bool stratify = !expression.are_counts() && expression.zero_share > zeros_of_single_cells;
    return stratify ? DepthUse::covariate_and_strata : DepthUse::covariate;
}

/// Decides how one comparison is prepared. Its parts refer to each other, so it stays where it is made.
class Preparation {
public:
    /// `cohort` has its comparison and the plan of its design, and gains all but its values.
    Preparation(std::vector<Measurements>& matrices, const Study& study, const DesignColumns& design_columns,
                Setting setting, const Options& options, Cohort& cohort)
        : cohort_(cohort), platforms_(1 + study.platforms.size()), setting_(std::move(setting)) {
        Plan& plan = cohort.plan;
        plan.normal_scores = options.transform == "normal";
        plan.matrices.resize(matrices.size());
        for (Measurements& matrix : matrices) matrix.use_samples(cohort.samples);
        make_layers(matrices);
        check_samples(matrices, design_columns, options);
        columns_ = choose_columns(layers_, study, options, cohort);
        describe_columns(columns_, matrices.front(), cohort);
        assign_roles(study.regulators, cohort);
        decide_own_features(options.interactions);
        decide_depth();
        cohort.design = setting_.design;
        cohort.covariates = setting_.covariates;
        for (std::string& guess : plan.guesses()) cohort.notes.push_back(std::move(guess));
    }
    Preparation(const Preparation&) = delete;
    Preparation& operator=(const Preparation&) = delete;

    [[nodiscard]] const std::vector<ColumnSource>& columns() const { return columns_; }

    /// `other_bytes` are needed beside the values.
    void apply(double other_bytes = 0) const {
        // A pool and the groups for each platform, and the values to show.
        const double bytes =
            other_bytes + sizeof(float) * (2.0 * platforms_ + 1) * columns_.size() * setting_.samples();
        if (bytes > usable_memory()) {
            refuse(
                "preparing {} needs about {} of memory, but only {} can be used here. Choose fewer genes with "
                "--top-variable, --genes or --pathway",
                count_of(std::ssize(columns_), "gene"), byte_size(bytes), byte_size(usable_memory()));
        }
        cohort_.pools = pool_columns(columns_, platforms_, setting_, cohort_.plan, cohort_.space);
        static_cast<Portrait&>(cohort_) = portray_columns(columns_, layers_.front(), setting_);
    }

private:
    void make_layers(const std::vector<Measurements>& matrices) {
        layers_.clear();
        for (std::size_t k = 0; k < matrices.size(); ++k)
            layers_.emplace_back(matrices[k], setting_, cohort_.plan.matrices[k], cohort_.plan.normal_scores);
    }

    void check_samples(const std::vector<Measurements>& matrices, const DesignColumns& columns,
                       const Options& options) {
        const Resemblance seen = measure_resemblance(layers_.front(), setting_);
        cohort_.outlying_samples = outlying_samples(seen, cohort_);
        if (!cohort_.outlying_samples.empty()) {
            cohort_.notes.push_back(fmt::format("Kept {}, far from the group in gene after gene: {}.",
                                                count_of(std::ssize(cohort_.outlying_samples), "outlying sample"),
                                                examples(cohort_.outlying_samples)));
        }
        // Without permutations no error rate is claimed.
        if (options.permutations == 0 || (!options.unit.empty() && !columns.unit)) return;
        if (!columns.unit && !columns.paired) check_for_hidden_donors(seen, cohort_, columns.origin);
        const auto copies = check_for_copies(seen, cohort_, matrices.front().origin());
        if (copies.empty()) return;
        Texts named;
        for (const auto& [later, first] : copies)
            named.push_back(fmt::format("{} of {}", cohort_.samples[later], cohort_.samples[first]));
        cohort_.notes.push_back(
            fmt::format("Near copies count as one unit with their originals: {}.", examples(named)));
        tie_samples(setting_, copies);
        make_layers(matrices);
    }

    void decide_own_features(bool interactions) {
        Plan& plan = cohort_.plan;
        plan.removes_own_features =
            std::ranges::any_of(columns_, [](const ColumnSource& column) { return !column.cis_features.empty(); });
        plan.removes_interactions = interactions && plan.removes_own_features;
        if (interactions && !plan.removes_interactions) {
            cohort_.notes.emplace_back(
                "--interactions has no effect, since no omics feature is named after a gene in use.");
        }
    }

    void decide_depth() {
        Plan& plan = cohort_.plan;
        plan.depth = choose_depth_use(plan);
        const Layer& expression = layers_.front();
        bool is_even = !expression.hides_unequal_depth();
        if (plan.depth != DepthUse::none) {
            const Vector depth = expression.depth_covariate();
            add_covariate(setting_, depth);
            if (plan.depth == DepthUse::covariate_and_strata) is_even = stratify_by_depth(setting_, depth, plan);
        }
        if (is_even || !expression.measurements().scale_is_guessed()) return;
        refuse(
            "the groups of {} seem to differ much in their numbers of reads. That alone changes correlations, and "
            "cannot be undone in residuals or rescaled values. Give the raw counts, or --scale continuous if the "
            "groups were sequenced alike",
            expression.measurements().origin());
    }

    Cohort& cohort_;
    std::size_t platforms_;
    Setting setting_;
    std::vector<Layer> layers_;
    std::vector<ColumnSource> columns_;
};

/// Prepares an atlas fold by fold. Empty if the cells are few, or better held as they are.
std::optional<Cohort> summed_cohort(std::vector<Measurements>& matrices, const Study& study,
                                    const DesignColumns& columns, const Setting& setting, const Options& options,
                                    Extent extent, const Cohort& whole) {
    const GroupRows folds = deal_folds(setting);
    if (folds.size() < 2 || matrices.size() > 1) return std::nullopt;
    Cohort cohort{narrowed(whole, folds.front()), {}, {}, whole, whole.plan};
    const Preparation first(matrices, study, columns, narrowed(setting, folds.front()), options, cohort);
    const double bytes = DonorSums::bytes_for(std::ranges::max(setting.design.clusters) + 1, std::ssize(cohort.genes));
    if (bytes > 1.0 * sizeof(float) * cohort.genes.size() * setting.samples()) return std::nullopt;
    cohort.notes.push_back(fmt::format(
        "Edges rest on all {}. Modules, gene sets, regulons, intervals, expression and the choice of genes use {} "
        "drawn from every donor.",
        count_of(setting.samples(), "cell"), count_of(std::ssize(cohort.samples), "cell")));
    if (extent == Extent::plan) return cohort;
    first.apply(bytes);
    sum_folds(matrices.front(), first.columns(), whole, setting, folds, cohort);
    return cohort;
}

}  // namespace

void prepare_cohort(std::vector<Measurements>& matrices, const Study& study, const DesignColumns& columns,
                    const Options& options, Extent extent, Cohort& cohort) {
    Setting setting = choose_design(columns, cohort.condition, cohort.plan, cohort.notes);
    if (extent != Extent::values) {
        if (std::optional<Cohort> summed = summed_cohort(matrices, study, columns, setting, options, extent, cohort)) {
            cohort = std::move(*summed);
            return;
        }
    }
    const Preparation preparation(matrices, study, columns, std::move(setting), options, cohort);
    if (extent != Extent::plan) preparation.apply();
}

}  // namespace rewired
