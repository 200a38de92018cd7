#include "analysis/designs/overview.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "analysis/designs/retest.hpp"
#include "analysis/selection.hpp"
#include "base/text.hpp"
#include "numeric/distributions.hpp"

namespace rewired {
namespace {

/// `record_of` picks one method's record from a level.
template <typename RecordOf>
Numbers level_q_values(const std::vector<Findings>& levels, const RecordOf& record_of) {
    Numbers p_values;
    for (const Findings& level : levels) p_values.push_back(record_of(level).global_p_value.value_or(missing));
    return benjamini_hochberg(p_values);
}

/// The least rate of the whole run at which a finding of one level is selected.
class WholeRunRate {
public:
    WholeRunRate(Numbers of_levels, std::size_t level) : own_(of_levels[level]), rising_(std::move(of_levels)) {
        for (double& q_value : rising_) q_value = std::isnan(q_value) ? 1 : q_value;
        std::ranges::sort(rising_);
    }

    template <typename Row>
    void raise(Sheet<Row>& sheet) const {
        for (Row& row : sheet.rows) {
            if (std::isnan(row.q_value)) continue;
            double least = 1;
            for (std::size_t selected = 1; selected <= rising_.size(); ++selected)
                least =
                    std::min(least, std::max(rising_[selected - 1], row.q_value * static_cast<double>(rising_.size()) /
                                                                        static_cast<double>(selected)));
            row.q_value = as_printed(std::max(least, own_));
        }
    }

private:
    double own_;
    Numbers rising_;
};

/// A name that can be a folder beside the files of the results, on any system.
std::string folder_for(const std::string& level, std::set<std::string>& taken) {
    constexpr std::size_t longest = 100;
    // Never inside a letter of several bytes.
    std::size_t length = std::min(level.size(), longest);
    while (length < level.size() && (level[length] & 0xC0) == 0x80) ++length;
    std::string name = level.substr(0, length);
    std::ranges::replace_if(
        name,
        [](unsigned char letter) {
            return letter < ' ' ||
                   std::string_view("/\\:*?\"<>|").find(static_cast<char>(letter)) != std::string_view::npos;
        },
        '_');
    if (name.starts_with('.') ||
        std::ranges::any_of(std::array{".tsv", ".html", ".json", ".xlsx"},
                            [&](const char* ending) { return lower_case(name).ends_with(ending); }))
        std::ranges::replace(name, '.', '_');
    while (!taken.insert(lower_case(name)).second) name += '_';
    return name;
}

Sheet<LevelRow> level_sheet(const std::vector<Findings>& levels, const Cohort& any) {
    const Numbers q_values = level_q_values(levels, std::mem_fn(&Findings::record));
    std::set<std::string> taken = {"data", "na"};
    Sheet<LevelRow> sheet;
    for (const Findings& level : levels) {
        const RunRecord& record = level.record;
        LevelRow row{.level = record.level,
                     .status = "tested",
                     .p_value = record.global_p_value.value_or(missing),
                     .q_value = q_values[sheet.rows.size()],
                     .modules = std::ranges::count_if(rows_of(level.modules.each), &ModuleRow::selected),
                     .genes = std::ranges::count_if(
                         level.genes.rows, [&](const GeneRow& gene) { return gene.q_value <= record.options.fdr; }),
                     .edges = std::ranges::count_if(level.edges.rows, &EdgeRow::selected),
                     .folder = {folder_for(record.level, taken)}};
        for (const GroupSize& group : record.groups) row.samples += group.samples;
        sheet.rows.push_back(std::move(row));
    }
    for (const auto& [reason, names] : any.levels_set_aside) {
        for (const std::string& name : names) sheet.rows.push_back({.level = name, .status = reason});
    }
    return sheet;
}

/// The findings of all levels. An edge that several levels select, with the same change, is one row.
class OverviewRows {
public:
    explicit OverviewRows(const std::vector<Findings>& levels) : levels_(levels), firsts_(levels.size()) {
        std::map<std::tuple<std::string, std::string, bool, std::string>, std::size_t> edge_rows;
        for (std::size_t level = 0; level < levels.size(); ++level) {
            const Symbols symbols(levels[level]);
            sheet_.groups.push_back(levels[level].record.level);
            for (const Finding& finding : selected_findings(levels[level])) {
                std::size_t row = sheet_.rows.size();
                if (finding.kind == FindingKind::edge) {
                    const auto& [first, second] = std::minmax(finding.first, finding.second);
                    row = edge_rows.try_emplace({first, second, finding.difference > 0, finding.case_group}, row)
                              .first->second;
                }
                if (row == sheet_.rows.size()) add_row(finding, level, symbols);
                sheet_.rows[row].differences[level] = finding.difference;
                sheet_.rows[row].q_values[level] = finding.q_value;
                is_selected_[row][level] = true;
            }
        }
    }

    /// Tests in this level what only others selected.
    void retest_in(std::size_t level, const Cohort& cohort) {
        const Groups groups = observed_groups(cohort);
        std::vector<std::size_t> rows;
        std::vector<Retest> retests;
        for (std::size_t origin = 0; origin < levels_.size(); ++origin) {
            std::vector<Finding> open;
            for (const auto& [row, finding] : firsts_[origin]) {
                if (is_selected_[row][level]) continue;
                rows.push_back(row);
                open.push_back(finding);
            }
            if (open.empty()) continue;
            std::ranges::move(retest(levels_[origin], open, cohort, groups, levels_[level].record.options.seed),
                              std::back_inserter(retests));
        }
        const Numbers q_values = retest_q_values(retests);
        for (std::size_t k = 0; k < rows.size(); ++k) {
            sheet_.rows[rows[k]].differences[level] = retests[k].difference;
            sheet_.rows[rows[k]].q_values[level] = as_printed(q_values[k]);
        }
    }

    /// Those that most levels share come first.
    Sheet<OverviewRow> finish(double fdr) {
        for (std::size_t k = 0; k < sheet_.rows.size(); ++k) {
            OverviewRow& row = sheet_.rows[k];
            Texts selecting, holding;
            for (std::size_t level = 0; level < levels_.size(); ++level) {
                if (is_selected_[k][level]) selecting.push_back(sheet_.groups[level]);
                if (is_selected_[k][level] || row.q_values[level] <= fdr) holding.push_back(sheet_.groups[level]);
            }
            row.found_in = fmt::format("{}", fmt::join(selecting, ", "));
            row.levels = fmt::format("{}", fmt::join(holding, ", "));
            row.shared = std::ssize(holding);
        }
        std::ranges::stable_sort(sheet_.rows, std::greater(), &OverviewRow::shared);
        return std::move(sheet_);
    }

private:
    void add_row(const Finding& finding, std::size_t level, const Symbols& symbols) {
        const auto [first_symbol, second_symbol] = names_for_people(finding, levels_[level], symbols);
        firsts_[level].emplace_back(sheet_.rows.size(), finding);
        is_selected_.emplace_back(levels_.size());
        const Numbers unknown(levels_.size(), missing);
        sheet_.rows.push_back({.kind = finding.kind,
                               .first = finding.first,
                               .second = {finding.second},
                               .first_symbol = first_symbol,
                               .second_symbol = {second_symbol},
                               .differences = unknown,
                               .q_values = unknown});
    }

    const std::vector<Findings>& levels_;
    Sheet<OverviewRow> sheet_;
    std::vector<Flags> is_selected_;
    /// For each level, the rows that it was the first to select.
    std::vector<std::vector<std::pair<std::size_t, Finding>>> firsts_;
};

}  // namespace

void share_error_rate(std::vector<Findings>& levels) {
    const Numbers of_levels = level_q_values(levels, std::mem_fn(&Findings::record));
    for (std::size_t k = 0; k < levels.size(); ++k) {
        Findings& level = levels[k];
        const WholeRunRate rate(of_levels, k);
        rate.raise(level.genes);
        rate.raise(level.edges);
        ModuleFindings& modules = level.modules;
        std::apply([&](auto&... sheets) { ((sheets ? rate.raise(*sheets) : void()), ...); },
                   std::tie(modules.each, modules.pairs, modules.genes, modules.other_genes, level.regulons));
        for (std::size_t other = 0; other < level.record.other_methods.size(); ++other) {
            const auto record_of = [&](const Findings& each) -> const RunRecord& {
                return each.record.other_methods[other];
            };
            WholeRunRate(level_q_values(levels, record_of), k)
                .raise(level.other_edges.at(record_of(level).options.method.front()));
        }
        level.record.detectable_change = level.record.edge_threshold = std::nullopt;
        select_at_rate(level);
    }
}

Findings overview_of(const std::vector<Findings>& levels, const std::vector<const Cohort*>& cohorts) {
    const RunRecord& first = levels.front().record;
    Findings overview{{.kind = ResultsKind::overview,
                       .version = first.version,
                       .options = first.options,
                       .method_description = first.method_description,
                       .method_citation = first.method_citation,
                       .measure = first.measure,
                       .preparation = first.preparation,
                       .permuting = first.permuting,
                       .selection = first.selection}};
    RunRecord& record = overview.record;
    for (const Findings& level : levels) {
        record.options.permutations = std::min(record.options.permutations, level.record.options.permutations);
        for (const GroupSize& group : level.record.groups) {
            auto total = std::ranges::find(record.groups, group.name, &GroupSize::name);
            if (total == record.groups.end()) total = record.groups.insert(total, {group.name});
            total->samples += group.samples;
        }
        record.case_samples += level.record.case_samples;
        record.control_samples += level.record.control_samples;
        if (level.record.too_few_splits) record.too_few_splits = level.record.too_few_splits;
    }
    overview.levels = level_sheet(levels, *cohorts.front());
    // The least q-value of the levels is Simes's p-value for "no level differs".
    for (const LevelRow& level : overview.levels->rows) {
        if (!std::isnan(level.q_value))
            record.global_p_value = std::min(record.global_p_value.value_or(1), level.q_value);
    }
    OverviewRows rows(levels);
    for (std::size_t level = 0; level < levels.size(); ++level) rows.retest_in(level, *cohorts[level]);
    overview.overview = rows.finish(first.options.fdr);
    return overview;
}

}  // namespace rewired
