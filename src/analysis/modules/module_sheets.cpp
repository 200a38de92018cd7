#include "analysis/modules/module_sheets.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "analysis/group_relations.hpp"
#include "methods/modules/tracks.hpp"
#include "numeric/distributions.hpp"
#include "numeric/standardise.hpp"
#include "study/prepare/level_test.hpp"

namespace rewired {
namespace {

constexpr std::size_t named_genes = 10;

class ModuleSheets {
public:
    ModuleSheets(const ModuleAnalysis& analysis, const Cohort& cohort, const RunRecord& record)
        : analysis_(analysis),
          modules_(analysis.modules.each),
          cohort_(cohort),
          relations_(cohort.condition),
          global_p_(record.global_p_value.value_or(missing)),
          levels_(module_levels()) {
        for (const double samples : analysis.pooled.effective)
            least_correlations_.push_back(critical_correlation(0.05, samples));
    }

    [[nodiscard]] Sheet<ModuleRow> modules() const {
        Table columns = cohort_.technical;
        for (const Column& column : cohort_.sample_table.columns) columns.set(column);
        const std::vector<Tracked> tracked =
            tracked_columns(analysis_.pooled, module_scores(analysis_.pooled.values, analysis_.modules), columns);
        // Two members correlate by the square of what each does with their cause.
        Numbers least = least_correlations_;
        for (double& correlation : least) correlation *= correlation;

        const LevelTest level_test(cohort_.condition, cohort_.design, cohort_.covariates);
        Numbers level_p_values;
        auto sheet = relations_.sheet<ModuleRow>();
        for (const ModuleChange& change : analysis_.coherence.each) {
            const int module = change.first;
            const LevelChange level = level_test.test(levels_.col(module));
            level_p_values.push_back(level.p_value);
            ModuleRow& row = sheet.rows.emplace_back(ModuleRow{.module = module_name(module),
                                                               .size = std::ssize(modules_[module].genes),
                                                               .genes = leading_names(modules_[module]),
                                                               .tracks = {tracked[module].column},
                                                               .tracks_share = tracked[module].share,
                                                               .score = change.score,
                                                               .p_value = as_printed(change.p_value),
                                                               .q_value = floored(change.q_value),
                                                               .expression_difference = level.difference});
            relations_.fill(row, change.in_groups, least);
            if (is_explained(change.plain_score, change.score)) row.explanation = {Cause::noise};
        }
        const Numbers level_q_values = benjamini_hochberg(level_p_values);
        for (std::size_t k = 0; k < sheet.rows.size(); ++k) sheet.rows[k].expression_q_value = level_q_values[k];
        return sheet;
    }

    [[nodiscard]] Sheet<ModulePairRow> pairs() const {
        auto sheet = relations_.sheet<ModulePairRow>();
        for (const ModuleChange& change : analysis_.couplings.each) {
            ModulePairRow row{.first = module_name(change.first),
                              .second = module_name(change.second),
                              .score = as_printed(change.score),
                              .p_value = as_printed(change.p_value),
                              .q_value = floored(change.q_value)};
            relations_.fill(row, change.in_groups, least_correlations_);
            sheet.rows.push_back(std::move(row));
        }
        std::ranges::stable_sort(sheet.rows, std::greater(), &ModulePairRow::score);
        return sheet;
    }

    /// With the genes outside each module that some rate would select.
    [[nodiscard]] Sheet<ModuleGeneRow> genes() const {
        auto sheet = relations_.sheet<ModuleGeneRow>();
        for (int module = 0; module < std::ssize(modules_); ++module) {
            for (int gene = 0; gene < std::ssize(cohort_.genes); ++gene) {
                const GeneProfile& profile = analysis_.genes.profiles[gene];
                const double q_value = floored(analysis_.genes.q_values(module, gene));
                if (profile.weights[module] == 0 && !(q_value < 1)) continue;
                ModuleGeneRow row{.gene = cohort_.genes[gene],
                                  .module = module_name(module),
                                  .weight = as_printed(profile.weights[module]),
                                  .score = as_printed(analysis_.genes.scores(module, gene)),
                                  .q_value = q_value};
                relations_.fill(row, profile.pattern(module), least_correlations_);
                sheet.rows.push_back(std::move(row));
            }
        }
        return sheet;
    }

    [[nodiscard]] Sheet<ModuleScoreRow> scores() const {
        Sheet<ModuleScoreRow> sheet;
        for (std::size_t module = 1; module <= modules_.size(); ++module)
            sheet.groups.push_back(std::to_string(module));
        for (Index sample = 0; sample < levels_.rows(); ++sample) {
            sheet.rows.push_back({cohort_.samples[sample],
                                  cohort_.condition.levels[cohort_.condition.groups[sample]],
                                  {levels_.row(sample).begin(), levels_.row(sample).end()}});
        }
        return sheet;
    }

private:
    /// The scores of all samples, in which the groups keep their own levels and spreads.
    [[nodiscard]] Matrix module_levels() const {
        Matrix levels = Matrix::Zero(cohort_.values.rows(), std::ssize(modules_));
        parallel_for(levels.cols(), [&](Index place) {
            const Module& module = modules_[place];
            Vector level = levels.col(place);
            for (std::size_t k = 0; k < module.genes.size(); ++k) {
                Vector values = cohort_.values.col(module.genes[k]).cast<double>();
                standardise_with_gaps(values, 1);
                level += module.weights[k] * values;
            }
            standardise_with_gaps(level, static_cast<double>(level.size()));
            levels.col(place) = level;
        });
        return levels;
    }

    [[nodiscard]] std::string leading_names(const Module& module) const {
        Texts names;
        for (const int gene : module.genes) {
            const bool has_symbol = !cohort_.aliases.empty() && !cohort_.aliases[gene].empty();
            const std::string& name = has_symbol ? cohort_.aliases[gene] : cohort_.genes[gene];
            if (std::ranges::count(names, name) == 0) names.push_back(name);
            if (names.size() == named_genes) break;
        }
        return fmt::format("{}", fmt::join(names, ", "));
    }

    [[nodiscard]] double floored(double q_value) const {
        return analysis_.permutations == 0 ? missing : as_printed(std::max(q_value, global_p_));
    }

    const ModuleAnalysis& analysis_;
    const std::vector<Module>& modules_;
    const Cohort& cohort_;
    GroupRelations relations_;
    double global_p_;
    Matrix levels_;
    /// In each group, the size at which a correlation counts as present.
    Numbers least_correlations_;
};

}  // namespace

void add_module_sheets(Findings& findings, const ModuleAnalysis& analysis, const Cohort& cohort) {
    const ModuleSheets sheets(analysis, cohort, findings.record);
    findings.modules = {
        .each = sheets.modules(), .pairs = sheets.pairs(), .genes = sheets.genes(), .scores = sheets.scores()};
    select_in_modules(findings);
}

void select_in_modules(Findings& findings) {
    ModuleFindings& modules = findings.modules;
    if (!modules.each || !modules.pairs || !modules.genes) return;
    const double fdr = findings.record.options.fdr;
    for (ModuleRow& row : modules.each->rows) row.selected = row.q_value <= fdr && !row.explanation.explains();
    for (ModulePairRow& row : modules.pairs->rows) row.selected = row.q_value <= fdr;

    std::vector<ModuleGeneRow> rows = std::exchange(modules.genes->rows, {});
    if (modules.other_genes) std::ranges::move(modules.other_genes->rows, std::back_inserter(rows));
    modules.other_genes = modules.genes;
    std::ranges::sort(rows, {}, [](const ModuleGeneRow& row) {
        return std::tuple(row.module.size(), std::string_view(row.module), -std::abs(row.weight), -row.score,
                          std::string_view(row.gene));
    });
    for (ModuleGeneRow& row : rows) {
        row.selected = row.q_value <= fdr;
        (row.selected || row.weight != 0 ? modules.genes : modules.other_genes)->rows.push_back(std::move(row));
    }
}

}  // namespace rewired
