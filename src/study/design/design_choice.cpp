#include "study/design/design_choice.hpp"

#include <algorithm>
#include <numeric>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "numeric/median.hpp"
#include "study/design/covariates.hpp"

namespace rewired {
namespace {

constexpr double enough_labellings = 30;

/// The finest units that keep together both what `units` and what `levels` keep together.
std::vector<int> joined(const std::vector<int>& units, const std::vector<int>& levels) {
    std::vector<int> parents(units.size()), unit_of_level(units.size(), -1);
    std::iota(parents.begin(), parents.end(), 0);
    const auto root = [&](int unit) {
        while (parents[unit] != unit) unit = parents[unit] = parents[parents[unit]];
        return unit;
    };
    for (std::size_t sample = 0; sample < units.size(); ++sample) {
        int& earlier = unit_of_level[levels[sample]];
        if (earlier < 0) earlier = units[sample];
        const int joining = root(units[sample]);
        parents[joining] = root(earlier);
    }
    std::vector<int> roots(units.size());
    std::ranges::transform(units, roots.begin(), root);
    return crossed(roots, roots);
}

bool is_constant_within(const std::vector<int>& levels, const std::vector<int>& units) {
    return std::ranges::max(crossed(units, levels)) == std::ranges::max(units);
}

/// Whether the strata tell the groups so well that permuting within them would leave the groups much as they are.
bool pins_groups(const std::vector<int>& strata, const Labels& is_case) {
    const std::vector<int> sizes = level_sizes(strata);
    std::vector<double> cases(sizes.size());
    for (std::size_t sample = 0; sample < strata.size(); ++sample) cases[strata[sample]] += is_case[sample];
    const auto scatter_of = [](double ones, double size) { return ones * (1 - ones / size); };
    double within = 0;
    for (std::size_t stratum = 0; stratum < sizes.size(); ++stratum)
        within += scatter_of(cases[stratum], sizes[stratum]);
    return within < 0.2 * scatter_of(std::reduce(cases.begin(), cases.end()), static_cast<double>(strata.size()));
}

void note_unpaired(const SampleColumn& column, const std::vector<int>& units, const std::vector<int>& groups,
                   std::vector<std::string>& notes) {
    const std::vector<int> halves = crossed(units, groups);
    const std::vector<int> unit_sizes = level_sizes(units), half_sizes = level_sizes(halves);
    std::vector<std::string> alone;
    for (std::size_t sample = 0; sample < units.size(); ++sample) {
        if (unit_sizes[units[sample]] == half_sizes[halves[sample]]) alone.push_back("'" + column.cells[sample] + "'");
    }
    if (alone.empty()) return;
    notes.push_back(fmt::format("Column '{}' leaves {} of {} without a partner in the other group: {}.", column.name,
                                alone.size(), count_of(std::ssize(units), "sample"), examples(alone, 3)));
}

void choose_units(const DesignColumns& columns, const std::vector<int>& groups, StudyPlan& plan,
                  std::vector<std::string>& notes) {
    std::vector<int>& units = plan.design.units;
    units.resize(groups.size());
    std::iota(units.begin(), units.end(), 0);
    plan.permuting = "between samples";
    if (columns.paired) {
        units = joined(units, number_levels(columns.paired->cells));
        if (is_constant_within(groups, units)) {
            refuse(
                "no value in column '{}' of {} is in both groups, so it pairs nothing. For repeated donors use --unit",
                columns.paired->name, columns.origin);
        }
        note_unpaired(*columns.paired, units, groups, notes);
        plan.permuting = fmt::format("within the pairs of '{}'", columns.paired->name);
    }
    std::vector<int> clusters = crossed(units, groups);
    if (columns.unit) {
        const std::vector<int> donors = number_levels(columns.unit->cells);
        units = joined(units, donors);
        clusters = crossed(donors, groups);
        plan.permuting = fmt::format("{}for whole units of '{}'", columns.paired ? plan.permuting + " and " : "",
                                     columns.unit->name);
    }
    // With many cells from each donor, the donors' levels would drown what the cells say. With few samples from each,
    // those levels are the signal.
    const std::vector<int> sizes = level_sizes(clusters);
    if (median_of({sizes.begin(), sizes.end()}) >= 10) plan.design.clusters = std::move(clusters);
}

/// Keeps permutations within these levels. Returns false if that would leave the groups much as they are.
bool stratify(const std::vector<int>& levels, const std::string& name, StudyPlan& plan) {
    Design& design = plan.design;
    const std::vector<int> halves = crossed(design.units, {plan.is_case.begin(), plan.is_case.end()});
    const bool only_swaps = level_sizes(halves).size() == 2 * level_sizes(design.units).size();
    // What varies inside a donor moves with that donor.
    if (only_swaps || !is_constant_within(levels, halves)) return true;
    Design within{design.units, crossed(design.strata, levels)};
    const double needed = std::min(enough_labellings, count_labellings(design, plan.is_case));
    if (pins_groups(within.strata, plan.is_case) || count_labellings(within, plan.is_case) < needed) return false;
    design.strata = std::move(within.strata);
    plan.permuting += ", within each " + name;
    return true;
}

/// Permutes within the factor's levels, or else its levels whole, or else says that neither can be done.
void respect_factor(const Covariate& factor, StudyPlan& plan, std::vector<std::string>& notes) {
    Design& design = plan.design;
    if (stratify(factor.levels, fmt::format("'{}'", factor.name), plan)) return;
    if (!pins_groups(factor.levels, plan.is_case)) return;
    const Design whole{joined(design.units, factor.levels), std::vector<int>(plan.is_case.size())};
    if (count_labellings(whole, plan.is_case) >= enough_labellings) {
        design.units = whole.units;
        design.strata = whole.strata;
        plan.permuting = fmt::format("for whole levels of '{}'", factor.name);
        return;
    }
    notes.push_back(
        fmt::format("The groups share next to no level of '{}'. Its effects on the genes' levels and spreads were "
                    "removed, but if it "
                    "changes their correlations, no analysis can tell that from rewiring.",
                    factor.name));
}

void append_column(Matrix& matrix, const Vector& column) {
    matrix.conservativeResize(column.size(), matrix.cols() + 1);
    matrix.col(matrix.cols() - 1) = column;
}

void check_freedom(const StudyPlan& plan, const DesignColumns& columns) {
    for (const std::vector<int>& rows : plan.groups) {
        const Adjustment adjustment(plan.design.clusters, plan.covariates, rows);
        if (adjustment.freedom() >= 5) continue;
        refuse(
            "the covariates from {} have {} within a group of {}, which leaves too little to compare. Use fewer; a "
            "column of donors or pairs belongs in --unit or --paired, not in --covariates",
            columns.origin, count_of(adjustment.covariates(), "term"), count_of(std::ssize(rows), "sample"));
    }
}

}  // namespace

void add_covariate(StudyPlan& plan, const Vector& covariate) {
    // The pooled columns have lost their group's level, so what explains them must lose it too.
    Vector centred = covariate;
    Adjustment({plan.is_case.begin(), plan.is_case.end()}, Matrix(centred.size(), 0)).remove_from(centred);
    append_column(plan.design.covariates, centred);
}

void stratify_by_depth(StudyPlan& plan, const Vector& depth, std::vector<std::string>& notes) {
    const Index bands = std::clamp<Index>(depth.size() / 10, 1, 10);
    std::vector<int> order(depth.size()), levels(depth.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](int sample) { return depth[sample]; });
    for (Index rank = 0; rank < depth.size(); ++rank)
        levels[order[rank]] = static_cast<int>(rank * bands / depth.size());
    if (stratify(levels, "band of depth", plan)) return;
    notes.emplace_back(
        "One group has far more zeros throughout. If it was sequenced less deeply, its correlations are weaker for "
        "that "
        "reason alone; give raw counts, which can be thinned to equal depth.");
}

StudyPlan plan_study(const DesignColumns& columns, const Labels& is_case, std::vector<std::string>& notes) {
    const std::vector<int> groups(is_case.begin(), is_case.end());
    StudyPlan plan{.is_case = is_case, .groups = rows_of(is_case), .covariates = Matrix(std::ssize(is_case), 0)};
    plan.design.covariates = plan.covariates;
    plan.design.strata.resize(is_case.size());
    choose_units(columns, groups, plan, notes);
    plan.parts = plan.design.clusters.empty() ? groups : plan.design.clusters;
    for (const SampleColumn& column : columns.covariates) {
        const Covariate covariate = code_covariate(column, columns.origin, is_case);
        const Index terms = covariate.columns.cols();
        notes.push_back(
            fmt::format("Adjusted for '{}' as {}.", column.name,
                        covariate.levels.empty() ? "a number" : "a factor with " + count_of(terms + 1, "level")));
        for (Index term = 0; term < terms; ++term) {
            append_column(plan.covariates, covariate.columns.col(term));
            add_covariate(plan, covariate.columns.col(term));
        }
        if (covariate.levels.empty() || terms == 0) continue;
        plan.parts = crossed(plan.parts, covariate.levels);
        respect_factor(covariate, plan, notes);
    }
    check_freedom(plan, columns);
    return plan;
}

}  // namespace rewired
