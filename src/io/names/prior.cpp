#include <algorithm>
#include <cmath>
#include <map>

#include "base/fail.hpp"
#include "base/progress.hpp"
#include "base/text.hpp"
#include "io/names/names.hpp"
#include "io/text/cells.hpp"
#include "io/text/vocabulary.hpp"

namespace rewired {
namespace {

/// Without headings, the first two columns that name genes of the matrix.
std::pair<std::size_t, std::size_t> choose_prior_columns(const ColumnTable& table, const KnownGenes& known) {
    const std::vector<std::size_t> scores = known.scores(table);
    if (const auto headed = headed_regulations(table, scores)) return *headed;
    std::vector<std::size_t> columns;
    for (std::size_t c = 0; c < scores.size(); ++c) {
        if (scores[c] > 0) columns.push_back(c);
    }
    if (columns.size() < 2 && scores.size() == 2) return {0, 1};
    if (columns.size() < 2) {
        refuse(
            "{} does not have two columns that name genes of the matrix. Give a regulator and a target in each row, "
            "named as in the matrix or in --annotation.",
            table.origin);
    }
    const bool targets_lead = bare_word(table.headings[columns[0]]).starts_with("target");
    return {columns[targets_lead ? 1 : 0], columns[targets_lead ? 0 : 1]};
}

/// A number, or a word such as TRRUST's Activation. Nothing for any other cell.
std::optional<double> effect_of(const std::string& cell) {
    if (const auto number = as_number(cell) ? as_number(cell) : as_number(cell, ',')) return number;
    const std::string word = lower_case(cell);
    if (word == "+" || word == "true" || word.starts_with("activ") || word.starts_with("stimul")) return 1;
    if (word == "-" || word.starts_with("repress") || word.starts_with("inhib")) return -1;
    if (word == "false") return 0;
    return std::nullopt;
}

/// The columns that say how a regulator acts.
struct EffectColumns {
    std::optional<std::size_t> sign, against, weight;

    EffectColumns(const ColumnTable& table, std::size_t after)
        : sign(table.headed({"mor", "sign", "isstimulation", "effect", "mode"})),
          against(table.headed({"isinhibition"})),
          weight(table.headed({"weight", "likelihood", "importance"})) {
        if (sign || weight || after >= table.headings.size() || !table.headings[after].empty()) return;
        const Cells cells = table.sample(after);
        if (std::ranges::any_of(cells, [](const std::string& cell) { return effect_of(cell).has_value(); }))
            sign = after;
    }

    /// A weight of 0 says that there is no regulation.
    void read(const ColumnTable& table, std::size_t row, Regulation& regulation) const {
        const auto effect = [&](const std::optional<std::size_t>& column) {
            const std::optional<double> value = column ? effect_of(table.cell(row, *column)) : std::nullopt;
            if (value && std::isinf(*value)) refuse("{}: the weight is infinite. Give a number.", table.place(row));
            return value && !std::isnan(*value) ? value : std::nullopt;
        };
        const std::optional<double> size = effect(weight);
        if (weight && !size && !is_missing_value(table.cell(row, *weight))) {
            refuse("{}: the weight {} is not a number. Write it as in -0.5, or leave it empty.", table.place(row),
                   shown(table.cell(row, *weight)));
        }
        const double signed_effect = sign ? effect(sign).value_or(0) - effect(against).value_or(0) : size.value_or(0);
        regulation.sign = (signed_effect > 0) - (signed_effect < 0);
        regulation.weight = std::abs(size.value_or(signed_effect == 0 ? 1 : signed_effect));
    }
};

}  // namespace

Prior prior_in(const ColumnTable& table, const KnownGenes& known, ReadingLog& log) {
    const auto [regulators, targets] = choose_prior_columns(table, known);
    const EffectColumns effects(table, std::max(regulators, targets) + 1);
    // A pair that is listed again keeps its largest weight, and a sign only if none contradicts it.
    struct Evidence {
        bool activates = false, represses = false;
        double weight = 0;
    };
    std::map<std::pair<std::string, std::string>, Evidence> pairs;
    for (std::size_t row = 0; row < table.rows; ++row) {
        check_cancelled();
        Regulation read{table.cell(row, regulators), table.cell(row, targets)};
        effects.read(table, row, read);
        if (read.regulator.empty() || read.target.empty() || read.regulator == read.target || read.weight == 0)
            continue;
        Evidence& evidence = pairs[{std::move(read.regulator), std::move(read.target)}];
        evidence = {evidence.activates || read.sign > 0, evidence.represses || read.sign < 0,
                    std::max(evidence.weight, read.weight)};
    }
    if (pairs.empty()) refuse("{} has no regulations. Give a regulator and a target in each row.", table.origin);
    Prior prior{table.origin};
    for (const auto& [names, evidence] : pairs)
        prior.regulations.push_back(
            {names.first, names.second, evidence.activates - evidence.represses, evidence.weight});
    log.notes.push_back(fmt::format("Read {} from {}, with the regulators in column {} and their targets in column {}.",
                                    count_of(pairs.size(), "regulation"), table.origin, regulators + 1, targets + 1));
    return prior;
}

}  // namespace rewired
