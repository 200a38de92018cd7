#include "study/matching/sample_choice.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <numeric>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "study/matching/donor_check.hpp"
#include "study/matching/names.hpp"
#include "study/matching/set_aside.hpp"

namespace rewired {
namespace {

/// Fills in the names of the two groups, of which the user may have given one.
void choose_groups(const SampleColumn& column, const std::string& origin, const Options& options, Cohort& cohort) {
    std::map<std::string, std::int64_t> sizes;
    for (const std::string& cell : column.cells) {
        if (!is_missing_label(cell) || (!cell.empty() && (cell == options.case_group || cell == options.control_group)))
            ++sizes[cell];
    }
    std::vector<std::string> groups, listed;
    for (const auto& [name, size] : sizes) {
        groups.push_back(name);
        listed.push_back(fmt::format("{} ({})", name, count_of(size, "sample")));
    }
    const std::string place = fmt::format("column '{}' of {}", column.name, origin);
    if (groups.size() < 2) {
        refuse("{} holds {}, and two groups are needed. Name the column of groups with --group", place,
               groups.empty() ? "no group" : "only " + listed[0]);
    }
    const auto find_group = [&](const std::string& wanted) {
        return wanted.empty() ? wanted : groups[find_name(wanted, groups, "group", place, cohort.notes)];
    };
    std::string &cases = cohort.case_name, &control = cohort.control_name;
    cases = find_group(options.case_group);
    control = find_group(options.control_group);
    if ((cases.empty() && control.empty()) || (groups.size() > 2 && (cases.empty() || control.empty()))) {
        refuse("say which groups to compare, with --case and --control. The {} holds {}", place, examples(listed, 30));
    }
    if (cases == control) refuse("--case and --control are both '{}'. Choose two of {}", cases, examples(listed, 30));
    if (cases.empty()) cases = groups[groups[0] == control ? 1 : 0];
    if (control.empty()) control = groups[groups[0] == cases ? 1 : 0];
}

void check_group_sizes(const Cohort& cohort, const std::string& losses) {
    for (const int side : {1, 0}) {
        const auto size = std::ranges::count(cohort.is_case, side);
        if (size >= fewest_samples) continue;
        refuse(
            "group '{}' has {}{}, and a group needs at least {}: correlations over fewer are too noisy to compare. Add "
            "samples, or join similar groups",
            side == 1 ? cohort.case_name : cohort.control_name, count_of(size, "sample"), losses, fewest_samples);
    }
}

/// The rows of the sample table that are still in the analysis, in the order of the samples' names.
class SampleRows {
public:
    SampleRows(const SampleTable& table, const std::vector<std::string>& names, Cohort& cohort)
        : table_(table), names_(names), cohort_(cohort), rows_(names.size()) {
        std::iota(rows_.begin(), rows_.end(), 0);
        std::ranges::sort(rows_, {}, [&](int row) -> const std::string& { return names[row]; });
    }

    [[nodiscard]] int find_column(const std::string& name, std::string_view option) const {
        return find_name(name, table_.column_names, "column", fmt::format("{} (for --{})", table_.origin, option),
                         cohort_.notes);
    }

    /// Returns the names of the samples set aside.
    std::vector<std::string> keep(const std::function<bool(int row)>& is_wanted, const std::string& reason) {
        std::vector<std::string> lost;
        std::erase_if(rows_, [&](int row) {
            const bool wanted = is_wanted(row);
            if (!wanted) lost.push_back(names_[row]);
            return !wanted;
        });
        set_aside(cohort_.samples_set_aside, reason, lost);
        return lost;
    }

    [[nodiscard]] Texts take(const Texts& cells) const {
        Texts taken;
        for (const int row : rows_) taken.push_back(cells[row]);
        return taken;
    }

    [[nodiscard]] SampleColumn column(int index) const {
        SampleColumn taken{table_.column_names[index], take(table_.columns[index])};
        std::ranges::replace_if(taken.cells, is_missing_label, "");
        return taken;
    }

private:
    const SampleTable& table_;
    const std::vector<std::string>& names_;
    Cohort& cohort_;
    std::vector<int> rows_;
};

}  // namespace

DesignColumns choose_samples(const SampleTable& table, const std::vector<std::string>& names,
                             const std::vector<MeasuredSamples>& measured, const Options& options, Cohort& cohort) {
    if (table.columns.empty()) refuse("nothing says which group each sample is in. Give a sample table with --samples");
    SampleRows rows(table, names, cohort);
    const int group_column = rows.find_column(options.group, "group");
    const Texts& groups = table.columns[group_column];
    choose_groups({table.column_names[group_column], groups}, table.origin, options, cohort);
    const auto is_compared = [&](int row) {
        return groups[row] == cohort.case_name || groups[row] == cohort.control_name;
    };
    rows.keep([&](int row) { return is_compared(row) || is_missing_label(groups[row]); },
              "in neither of the two groups");

    std::string losses;
    const auto require = [&](const std::function<bool(int row)>& is_wanted, const std::string& reason) {
        const std::vector<std::string> lost = rows.keep(is_wanted, reason);
        if (lost.empty()) return;
        const std::string what =
            fmt::format("{} with {} ({})", count_of(std::ssize(lost), "sample"), reason, examples(lost, 3));
        cohort.notes.push_back("Set aside " + what + ".");
        losses += (losses.empty() ? " after setting aside " : " and ") + what;
    };
    require(is_compared, "no known " + table.column_names[group_column]);
    for (const MeasuredSamples& matrix : measured) {
        require([&](int row) { return std::ranges::binary_search(matrix.names, names[row]); },
                "next to no values in " + matrix.origin);
    }
    const auto required_column = [&](const std::string& name, std::string_view option) {
        const int index = rows.find_column(name, option);
        require([&](int row) { return !is_missing_label(table.columns[index][row]); },
                "no known " + table.column_names[index]);
        return index;
    };
    std::vector<int> covariates;
    covariates.reserve(options.covariates.size());
    for (const std::string& name : options.covariates) covariates.push_back(required_column(name, "covariates"));
    const bool has_unit = !options.unit.empty() && lower_case(options.unit) != "none";
    const int unit = has_unit ? required_column(options.unit, "unit") : -1;

    cohort.samples = rows.take(names);
    for (const std::string& group : rows.take(groups)) cohort.is_case.push_back(group == cohort.case_name ? 1 : 0);
    check_group_sizes(cohort, losses);

    DesignColumns design{table.origin};
    const auto recorded = [&](int index) {
        SampleColumn column = rows.column(index);
        cohort.design_columns.set({column.name, column.cells});
        return column;
    };
    for (const int index : covariates) design.covariates.push_back(recorded(index));
    if (has_unit) design.unit = recorded(unit);
    if (!options.paired.empty()) design.paired = recorded(rows.find_column(options.paired, "paired"));
    // Without permutations no error rate is claimed.
    if (options.unit.empty() && !design.paired && options.permutations != 0) {
        for (int index = 0; index < table.columns.size(); ++index) {
            if (index != group_column) check_for_donors(rows.column(index), table.origin, cohort.is_case, cohort.notes);
        }
    }
    return design;
}

}  // namespace rewired
