#include "study/matching/sample_choice.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <numeric>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "study/matching/condition_choice.hpp"
#include "study/matching/donor_check.hpp"
#include "study/matching/names.hpp"

namespace rewired {
namespace {

constexpr int most_groups = 50;

/// Where the columns that the options name stand in the sample table.
struct NamedColumns {
    int condition = 0;
    std::vector<int> covariates;
    std::optional<int> unit;
    std::optional<int> paired;
    std::optional<int> within;
};

NamedColumns find_named_columns(const SampleTable& table, const Options& options, std::vector<std::string>& notes) {
    const auto find = [&](const std::string& name, std::string_view option) {
        return find_name(name, table.column_names, "column", fmt::format("{} (for --{})", table.origin, option), notes);
    };
    NamedColumns named{options.trait.empty() ? find(options.group, "group") : find(options.trait, "trait")};
    for (const std::string& name : options.covariates) named.covariates.push_back(find(name, "covariates"));
    if (!options.unit.empty() && lower_case(options.unit) != "none") named.unit = find(options.unit, "unit");
    if (!options.paired.empty()) named.paired = find(options.paired, "paired");
    if (!options.within.empty()) named.within = find(options.within, "within");
    const std::string& compared = table.column_names[named.condition];
    if (named.within == named.condition)
        refuse("--within names '{}', which is what is compared. Name another column, such as the cell type", compared);
    if (!options.trait.empty() && std::ranges::count(named.covariates, named.condition) > 0)
        refuse("'{}' is the trait, so its effect on each gene is removed already. Leave it out of --covariates",
               compared);
    return named;
}

/// Narrows some rows of the sample table down to one comparison.
class SampleRows {
public:
    /// `rows` are in the order of the samples' names.
    SampleRows(const SampleTable& table, const std::vector<std::string>& names, std::vector<int> rows,
               ChosenSamples& chosen)
        : table_(table), names_(names), rows_(std::move(rows)), chosen_(chosen) {}

    /// Returns the names of the samples set aside.
    Texts keep(const std::function<bool(int row)>& is_wanted, const std::string& reason) {
        Texts lost;
        std::erase_if(rows_, [&](int row) {
            const bool wanted = is_wanted(row);
            if (!wanted) lost.push_back(names_[row]);
            return !wanted;
        });
        set_aside(chosen_.remarks.samples_set_aside, reason, lost);
        return lost;
    }

    /// As `keep`, for a loss that the user did not ask for.
    void require(const std::function<bool(int row)>& is_wanted, const std::string& reason) {
        const Texts lost = keep(is_wanted, reason);
        if (lost.empty()) return;
        const std::string what =
            fmt::format("{} with {} ({})", count_of(std::ssize(lost), "sample"), reason, examples(lost, 3));
        chosen_.remarks.notes.push_back("Set aside " + what + ".");
        losses_ += (losses_.empty() ? " after setting aside " : " and ") + what;
    }

    void require_known(int column) {
        require([&](int row) { return !is_missing_label(table_.columns[column][row]); },
                "no known " + table_.column_names[column]);
    }

    /// Fills in the samples and their condition, or says what stands in the way.
    void settle(const ConditionChoice& choice) {
        const Condition& all = choice.condition;
        Condition& condition = chosen_.comparison.condition;
        if (!all.is_trait()) {
            condition =
                choice.takes_all_groups ? large_groups(all) : Condition{all.column, all.levels, take(all.groups)};
        } else if (!rows_.empty()) {
            condition = trait_condition(all.column, take(all.trait));
        }
        chosen_.comparison.samples = take(names_);
        chosen_.obstacle = obstacle_to(condition, all.column);
    }

    [[nodiscard]] SampleColumn column(int index) const {
        SampleColumn taken{table_.column_names[index], take(table_.columns[index])};
        std::ranges::replace_if(taken.cells, is_missing_label, "");
        return taken;
    }

private:
    template <typename Cell>
    [[nodiscard]] std::vector<Cell> take(const std::vector<Cell>& cells) const {
        std::vector<Cell> taken;
        taken.reserve(rows_.size());
        for (const int row : rows_) taken.push_back(cells[row]);
        return taken;
    }

    Condition large_groups(const Condition& all) {
        std::vector<int> sizes(all.count()), numbers(all.count());
        for (const int row : rows_) ++sizes[all.groups[row]];
        Condition large{all.column};
        Texts small;
        for (int group = 0; group < all.count(); ++group) {
            numbers[group] = large.count();
            if (sizes[group] > 0) (sizes[group] < fewest_samples ? small : large.levels).push_back(all.levels[group]);
        }
        require([&](int row) { return sizes[all.groups[row]] >= fewest_samples; },
                fmt::format("a group of fewer than {}, as is {}", fewest_samples, examples(small)));
        for (const int row : rows_) large.groups.push_back(numbers[all.groups[row]]);
        return large;
    }

    [[nodiscard]] std::string obstacle_to(const Condition& condition, const std::string& column) const {
        if (condition.count() < 2) {
            return fmt::format("fewer than two groups of '{}' are left{}. Add samples, or join similar groups", column,
                               losses_);
        }
        if (condition.count() > most_groups) {
            return fmt::format(
                "column '{}' has {} groups, and the limit is {}. Name fewer, or use --trait for a number", column,
                condition.count(), most_groups);
        }
        const GroupRows groups = condition.rows();
        for (int group = condition.count() - 1; group >= 0; --group) {
            if (groups[group].size() >= fewest_samples) continue;
            const std::string size = count_of(std::ssize(groups[group]), "sample");
            if (condition.is_trait()) {
                return fmt::format(
                    "the trait '{}' is {} its mean in {}{}, and each side needs at least {}. Add samples, or give the "
                    "logarithm of a skewed trait",
                    column, group == 1 ? "above" : "at or below", size, losses_, fewest_samples);
            }
            return fmt::format(
                "group '{}' has {}{}, and a group needs at least {}: correlations over fewer are too noisy to compare. "
                "Add samples, or join similar groups",
                condition.levels[group], size, losses_, fewest_samples);
        }
        return "";
    }

    const SampleTable& table_;
    const std::vector<std::string>& names_;
    std::vector<int> rows_;
    ChosenSamples& chosen_;
    std::string losses_;
};

/// The rows of each level of --within, or all rows under an empty name, in the order of the samples' names.
std::map<std::string, std::vector<int>> rows_of_levels(const SampleTable& table, const std::vector<std::string>& names,
                                                       std::optional<int> within, Remarks& remarks) {
    std::vector<int> rows(names.size());
    std::iota(rows.begin(), rows.end(), 0);
    std::ranges::sort(rows, {}, [&](int row) -> const std::string& { return names[row]; });
    if (!within) return {{"", rows}};
    std::map<std::string, std::vector<int>> levels;
    Texts unknown;
    for (const int row : rows) {
        const std::string& level = table.columns[*within][row];
        is_missing_label(level) ? unknown.push_back(names[row]) : levels[level].push_back(row);
    }
    const std::string& column = table.column_names[*within];
    if (levels.empty()) refuse("column '{}' of {} is empty. Name another with --within", column, table.origin);
    set_aside(remarks.samples_set_aside, "no known " + column, unknown);
    if (!unknown.empty()) {
        remarks.notes.push_back(fmt::format("Set aside {} with no known {} ({}).",
                                            count_of(std::ssize(unknown), "sample"), column, examples(unknown, 3)));
    }
    return levels;
}

void describe_samples(const SampleTable& table, const SampleRows& rows, const NamedColumns& named,
                      const Options& options, ChosenSamples& chosen) {
    Comparison& comparison = chosen.comparison;
    const auto recorded = [&](int index) {
        SampleColumn column = rows.column(index);
        comparison.design_columns.set({column.name, column.cells});
        return column;
    };
    chosen.columns.origin = table.origin;
    for (const int index : named.covariates) chosen.columns.covariates.push_back(recorded(index));
    if (named.unit) chosen.columns.unit = recorded(*named.unit);
    if (named.paired) chosen.columns.paired = recorded(*named.paired);
    // Without permutations no error rate is claimed.
    const bool seeks_donors = options.unit.empty() && !named.paired && options.permutations != 0;
    for (int index = 0; index < table.columns.size(); ++index) {
        SampleColumn column = rows.column(index);
        if (seeks_donors && index != named.condition)
            check_for_donors(column, table.origin, comparison.condition, chosen.remarks.notes);
        comparison.sample_table.columns.push_back({column.name, std::move(column.cells)});
    }
}

}  // namespace

std::vector<ChosenSamples> choose_samples(const SampleTable& table, const std::vector<std::string>& names,
                                          const std::vector<MeasuredSamples>& measured, const Options& options,
                                          std::vector<std::string> notes) {
    if (table.columns.empty()) refuse("nothing says which group each sample is in. Give a sample table with --samples");
    Remarks common{std::move(notes)};
    const NamedColumns named = find_named_columns(table, options, common.notes);
    const ConditionChoice choice = choose_condition(
        {table.column_names[named.condition], table.columns[named.condition]}, table.origin, options, common.notes);
    const std::vector<int>& groups = choice.condition.groups;

    std::vector<ChosenSamples> comparisons;
    for (auto& [level, level_rows] : rows_of_levels(table, names, named.within, common)) {
        ChosenSamples& chosen = comparisons.emplace_back(ChosenSamples{.comparison = {level}});
        SampleRows rows(table, names, std::move(level_rows), chosen);
        rows.keep([&](int row) { return groups[row] != ConditionChoice::other_group; },
                  choice.condition.count() == 2 ? "in neither of the two groups" : "in none of the groups");
        rows.require([&](int row) { return groups[row] != ConditionChoice::unknown; },
                     "no known " + choice.condition.column);
        for (const MeasuredSamples& matrix : measured) {
            rows.require([&](int row) { return std::ranges::binary_search(matrix.names, names[row]); },
                         "next to no values in " + matrix.origin);
        }
        for (const int column : named.covariates) rows.require_known(column);
        if (named.unit) rows.require_known(*named.unit);
        rows.settle(choice);
        if (!chosen.obstacle.empty()) continue;
        chosen.remarks.notes.insert(chosen.remarks.notes.begin(), common.notes.begin(), common.notes.end());
        for (const auto& [reason, lost] : common.samples_set_aside)
            set_aside(chosen.remarks.samples_set_aside, reason, lost);
        describe_samples(table, rows, named, options, chosen);
    }
    return comparisons;
}

}  // namespace rewired
