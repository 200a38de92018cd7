#include "study/design/design_choice.hpp"

#include <algorithm>
#include <numeric>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "numeric/median.hpp"
#include "study/design/trait_trend.hpp"

namespace rewired {
namespace {

/// Strata must leave this many labellings, and this share of the groups' variation within them.
constexpr double enough_labellings = 30;
constexpr double least_mixing = 0.2;
/// With this many cells from the median donor, the donors' levels would drown what the cells say. With fewer samples
/// from each, those levels are the signal.
constexpr int cells_to_centre_donors = 10;
/// The degrees of freedom that covariates must leave to each group.
constexpr int least_freedom = 5;
/// The largest factor is removed by centring if it has more levels than this. Any other costs a column for each level.
constexpr int levels_worth_centring = 12;
constexpr int most_levels_as_columns = 1000;
constexpr Index most_depth_bands = 10;
constexpr Index samples_in_a_depth_band = 10;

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
bool pins_groups(const std::vector<int>& strata, const std::vector<int>& groups) {
    const auto scatter_within = [&](const std::vector<int>& levels) {
        const std::vector<int> cells = crossed(levels, groups);
        const std::vector<int> sizes = level_sizes(levels), cell_sizes = level_sizes(cells);
        double scatter = 0;
        for (std::size_t k = 0; k < cells.size(); ++k) scatter += 1 - 1.0 * cell_sizes[cells[k]] / sizes[levels[k]];
        return scatter;
    };
    return scatter_within(strata) < least_mixing * scatter_within(std::vector<int>(groups.size()));
}

/// Whether each sample's unit has only that sample's value of the condition.
std::vector<bool> lack_partners(const std::vector<int>& units, const std::vector<int>& values) {
    const std::vector<int> slots = crossed(units, values);
    const std::vector<int> unit_sizes = level_sizes(units), slot_sizes = level_sizes(slots);
    std::vector<bool> alone(units.size());
    for (std::size_t k = 0; k < units.size(); ++k) alone[k] = unit_sizes[units[k]] == slot_sizes[slots[k]];
    return alone;
}

void check_pairs(const DesignColumns& columns, const Setting& setting, std::vector<std::string>& notes) {
    const SampleColumn& column = *columns.paired;
    const std::vector<bool> is_alone = lack_partners(setting.design.units, setting.condition.values());
    std::vector<std::string> alone;
    for (std::size_t sample = 0; sample < is_alone.size(); ++sample) {
        if (is_alone[sample]) alone.push_back("'" + column.cells[sample] + "'");
    }
    if (alone.size() == is_alone.size()) {
        refuse("no value in column '{}' of {} is {}, so it pairs nothing. For repeated donors use --unit", column.name,
               columns.origin, setting.condition.is_trait() ? "at two values of the trait" : "in two groups");
    }
    if (alone.empty()) return;
    notes.push_back(fmt::format("Column '{}' leaves {} of {} without a partner in another group: {}.", column.name,
                                alone.size(), count_of(setting.samples(), "sample"), examples(alone, 3)));
}

bool are_many_cells(const std::vector<int>& clusters) {
    const std::vector<int> sizes = level_sizes(clusters);
    return median_of({sizes.begin(), sizes.end()}) >= cells_to_centre_donors;
}

void choose_units(const DesignColumns& columns, Setting& setting, Plan& plan, std::vector<std::string>& notes) {
    std::vector<int>& units = setting.design.units;
    units.resize(setting.samples());
    std::iota(units.begin(), units.end(), 0);
    plan.permuting = "between samples";
    if (columns.paired) {
        units = joined(units, number_levels(columns.paired->cells));
        check_pairs(columns, setting, notes);
        plan.permuting = fmt::format("within the pairs of '{}'", columns.paired->name);
    }
    std::vector<int> donors = units;
    if (columns.unit) {
        donors = number_levels(columns.unit->cells);
        units = joined(units, donors);
        plan.permuting = fmt::format("{}for whole units of '{}'", columns.paired ? plan.permuting + " and " : "",
                                     columns.unit->name);
    }
    std::vector<int> clusters = crossed(donors, setting.condition.values());
    // A trait may differ from cell to cell, as pseudotime does.
    if (setting.condition.is_trait() && !are_many_cells(clusters)) clusters = std::move(donors);
    plan.centres_donors = are_many_cells(clusters);
    if (plan.centres_donors) setting.design.clusters = std::move(clusters);
}

/// Keeps permutations within these levels. Returns false if that would leave the groups much as they are.
bool stratify(const std::vector<int>& levels, const std::string& name, Setting& setting, Plan& plan) {
    Design& design = setting.design;
    const Condition& condition = setting.condition;
    const std::vector<int> values = condition.values();
    const bool none_trades = std::ranges::count(lack_partners(design.units, values), true) == 0;
    // What varies inside a donor moves with that donor.
    if (none_trades || !is_constant_within(levels, crossed(design.units, values))) return true;
    Design within{design.units, crossed(design.strata, levels)};
    const double needed = std::min(enough_labellings, count_labellings(design, condition));
    if (pins_groups(within.strata, condition.groups) || count_labellings(within, condition) < needed) return false;
    design.strata = std::move(within.strata);
    plan.permuting += ", within each " + name;
    return true;
}

/// Permutes within the factor's levels, or else its levels whole, or else says that neither can be done.
void respect_factor(const Covariate& factor, Setting& setting, Plan& plan, std::vector<std::string>& notes) {
    Design& design = setting.design;
    if (stratify(factor.levels, fmt::format("'{}'", factor.name), setting, plan)) return;
    if (!pins_groups(factor.levels, setting.condition.groups)) return;
    const Design whole{joined(design.units, factor.levels), std::vector<int>(setting.samples())};
    if (count_labellings(whole, setting.condition) >= enough_labellings) {
        design.units = whole.units;
        design.strata = whole.strata;
        plan.permuting = fmt::format("for whole levels of '{}'", factor.name);
        return;
    }
    notes.push_back(
        fmt::format("The groups share next to no level of '{}'. Its effects on the genes' levels and spreads were "
                    "removed, but if it changes their correlations, no analysis can tell that from rewiring.",
                    factor.name));
}

int level_count(const Covariate& covariate) {
    return covariate.levels.empty() ? 0 : std::ranges::max(covariate.levels) + 1;
}

/// The factor to remove by centring, if any. Crossed with donors, it must leave most of the freedom.
const Covariate* factor_to_centre(const std::vector<Covariate>& covariates, const std::vector<int>& clusters) {
    const auto largest = std::ranges::max_element(covariates, {}, level_count);
    if (largest == covariates.end() || level_count(*largest) <= levels_worth_centring) return nullptr;
    const bool splits_donors = !clusters.empty() && !are_many_cells(crossed(clusters, largest->levels)) &&
                               !is_constant_within(clusters, largest->levels);
    return splits_donors ? nullptr : &*largest;
}

void add_terms(const Covariate& covariate, const std::string& origin, Setting& setting) {
    if (level_count(covariate) > most_levels_as_columns) {
        refuse("the covariate '{}' of {} has {}, and beside donors or a larger factor the limit is {}. Leave it out",
               covariate.name, origin, count_of(level_count(covariate), "level"), most_levels_as_columns);
    }
    const Matrix terms = covariate.levels.empty() ? Matrix(covariate.numbers) : indicators_of(covariate.levels);
    setting.covariates = side_by_side(setting.covariates, terms);
    add_covariate(setting, terms);
}

void check_freedom(const Setting& setting, const DesignColumns& columns) {
    const Matrix terms = side_by_side(setting.covariates, setting.design.trend);
    for (const std::vector<int>& rows : setting.groups) {
        const Adjustment adjustment(setting.design.centres(), terms, rows);
        if (adjustment.freedom() >= least_freedom) continue;
        refuse(
            "the covariates from {} have {} within a group of {}, which leaves too little to compare. Use fewer; a "
            "column of donors or pairs belongs in --unit or --paired, not in --covariates",
            columns.origin, count_of(adjustment.terms(), "term"), count_of(std::ssize(rows), "sample"));
    }
}

}  // namespace

Adjustment level_adjustment(const Setting& setting) {
    const Design& design = setting.design;
    const std::vector<int>& groups = setting.condition.groups;
    const Matrix terms = side_by_side(setting.covariates, terms_by_side(design.trend, setting.condition));
    if (!design.clusters.empty()) return {crossed(design.centres(), groups), terms};
    if (design.batches.empty()) return {groups, terms};
    return {design.batches, side_by_side(indicators_of(groups), terms)};
}

void add_covariate(Setting& setting, Matrix terms) {
    // The pooled columns have lost their group's level, so what explains them must lose it too.
    const Adjustment group_means(setting.condition.groups, Matrix(terms.rows(), 0));
    setting.design.covariates = side_by_side(setting.design.covariates, group_means.residuals_of(std::move(terms)));
}

void tie_samples(Setting& setting, const std::vector<std::pair<int, int>>& pairs) {
    for (const auto& [later, first] : pairs) {
        std::vector<int> levels(setting.samples());
        std::iota(levels.begin(), levels.end(), 0);
        levels[later] = first;
        setting.design.units = joined(setting.design.units, levels);
    }
}

bool stratify_by_depth(Setting& setting, const Vector& depth, Plan& plan) {
    const Index bands = std::clamp<Index>(depth.size() / samples_in_a_depth_band, 1, most_depth_bands);
    std::vector<int> order(depth.size()), levels(depth.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](int sample) { return depth[sample]; });
    for (Index rank = 0; rank < depth.size(); ++rank)
        levels[order[rank]] = static_cast<int>(rank * bands / depth.size());
    return stratify(levels, "band of depth", setting, plan);
}

Setting choose_design(const DesignColumns& columns, const Condition& condition, Plan& plan,
                      std::vector<std::string>& notes) {
    Setting setting{.condition = condition, .groups = condition.rows()};
    setting.design.covariates = setting.covariates = Matrix(setting.samples(), 0);
    setting.design.strata.resize(setting.samples());
    choose_units(columns, setting, plan, notes);
    setting.bands = condition.is_trait() ? trait_bands(condition) : setting.groups;
    setting.design.trend = condition.is_trait() ? trend_terms(condition, setting.design.units) : setting.covariates;
    if (condition.is_trait()) plan.trait = condition.column;
    setting.parts = plan.centres_donors ? setting.design.clusters : condition.groups;
    std::vector<Covariate> covariates;
    covariates.reserve(columns.covariates.size());
    for (const SampleColumn& column : columns.covariates)
        covariates.push_back(code_covariate(column, columns.origin, condition));
    const Covariate* const centred = factor_to_centre(covariates, setting.design.clusters);
    for (const Covariate& covariate : covariates) {
        plan.covariates.push_back({covariate.name, level_count(covariate)});
        if (&covariate == centred) {
            setting.design.batches = covariate.levels;
            // A batch's effect on a pooled column is less its share of the real group's level.
            if (!plan.centres_donors)
                setting.design.covariates = side_by_side(setting.design.covariates, indicators_of(condition.groups));
        } else {
            add_terms(covariate, columns.origin, setting);
        }
        if (level_count(covariate) < 2) continue;
        setting.parts = crossed(setting.parts, covariate.levels);
        respect_factor(covariate, setting, plan, notes);
    }
    check_freedom(setting, columns);
    return setting;
}

}  // namespace rewired
