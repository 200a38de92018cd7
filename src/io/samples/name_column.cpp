#include "io/samples/name_column.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_set>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "io/text/cells.hpp"
#include "io/text/row_sample.hpp"
#include "io/text/vocabulary.hpp"

namespace rewired {
namespace {

bool heads_samples(const std::string& heading) {
    return kind_of_heading(heading) == Heading::sample_identifier || kind_of_heading(heading) == Heading::identifier;
}

bool is_row_numbers(const SampleTable& table, std::size_t column) {
    return are_row_numbers(table.column_names[column], table.columns[column]);
}

/// Whether a sample that both find is not in the same rows.
bool disagree(const AxisMatch& first, const AxisMatch& second) {
    const std::unordered_set<std::int64_t> found(second.rows.samples.begin(), second.rows.samples.end());
    return !std::ranges::equal(first.rows.samples, second.rows.samples,
                               [&](std::int64_t a, std::int64_t b) { return a < 0 || a == b || !found.contains(a); });
}

/// Whether the first column is plainly less the samples' names than the second.
bool yields_to(const SampleTable& table, std::size_t first, std::size_t second, const Options& options) {
    if (is_row_numbers(table, first) != is_row_numbers(table, second)) return is_row_numbers(table, first);
    const std::string &heading = table.column_names[first], &other = table.column_names[second];
    const Cells design = design_columns(options);
    if (is_among(heading, design) != is_among(other, design)) return is_among(heading, design);
    // Any two numberings of the samples match, whereas text is there because it refers to them, as a partner's name
    // does.
    const bool is_numbering =
        std::ranges::all_of(table.columns[first], is_digits) && kind_of_heading(heading) != Heading::unnamed;
    return heads_samples(other) && !heads_samples(heading) && !is_numbering;
}

}  // namespace

std::string column_in_words(const SampleTable& table, std::size_t column) {
    const std::string& heading = table.column_names[column];
    return heading.empty() ? fmt::format("column {}", column + 1) : shown(heading);
}

bool could_be_accident(const Cells& column, const NameMatches& rows, std::size_t axis) {
    for (std::size_t row = 0; row < column.size(); ++row) {
        if (rows.samples[row] >= 0 && !is_digits(column[row])) return false;
    }
    return 2 * rows.found < axis;
}

std::vector<AxisMatch> matching_columns(const SampleTable& table, const Cells& names, const Options& options) {
    SampleIndex index(names);
    const auto is_chosen = [&](std::size_t c) {
        return is_among(options.sample_column, {table.column_names[c], std::to_string(c + 1)}) &&
               !options.sample_column.empty();
    };
    const auto is_declared = [&](std::size_t c) { return is_chosen(c) || heads_samples(table.column_names[c]); };
    std::vector<std::size_t> columns(table.columns.size());
    std::iota(columns.begin(), columns.end(), 0);
    const bool any_chosen = std::ranges::any_of(columns, is_chosen),
               any_declared = std::ranges::any_of(columns, is_declared);
    std::vector<AxisMatch> matches;
    for (const std::size_t c : columns) {
        if (any_chosen ? is_chosen(c) : !(any_declared && is_row_numbers(table, c)))
            matches.push_back({c, index.match_exactly(table.columns[c])});
    }
    const bool is_settled = std::ranges::any_of(matches, [&](const AxisMatch& match) {
        return match.rows.found == std::min(names.size(), match.rows.samples.size()) &&
               !is_row_numbers(table, match.column) && (!any_declared || is_declared(match.column));
    });
    for (AxisMatch& match : matches) {
        const Cells& cells = table.columns[match.column];
        if (!is_settled && (any_chosen || could_name_samples(table.column_names[match.column], cells)))
            match.rows = index.match(cells);
        match.weight = 1.0 * match.rows.found * match.rows.found / names.size();
    }
    std::erase_if(matches, [&](const AxisMatch& match) {
        return match.rows.found == 0 ||
               (!is_declared(match.column) && could_be_accident(table.columns[match.column], match.rows, names.size()));
    });
    std::ranges::stable_sort(matches, std::greater{}, [&](const AxisMatch& match) {
        return std::tuple(match.rows.found, is_declared(match.column), match.rows.exact);
    });
    return matches;
}

AxisMatch settle_name_column(std::vector<AxisMatch> matches, const SampleTable& table, const Options& options,
                             ReadingLog& log) {
    if (matches.size() == 1) return std::move(matches[0]);
    const std::int64_t most = matches.front().rows.found;
    const auto is_full = [&](const AxisMatch& match) { return 10 * match.rows.found >= 9 * most; };
    // Row numbers match however wrong they are, so even a column of names that matches fewer puts them in doubt.
    const bool numbers_lead = is_row_numbers(table, matches.front().column);
    std::erase_if(matches, [&](const AxisMatch& match) {
        const Cells& cells = table.columns[match.column];
        return !is_full(match) && !(numbers_lead && count_distinct(cells) == cells.size());
    });
    for (AxisMatch& match : matches) {
        Cells passed_over;
        const bool prevails = is_full(match) && std::ranges::all_of(matches, [&](const AxisMatch& rival) {
                                  if (!disagree(match, rival)) return true;
                                  passed_over.push_back(column_in_words(table, rival.column));
                                  return yields_to(table, rival.column, match.column, options);
                              });
        if (!prevails) continue;
        if (!passed_over.empty()) {
            log.notes.push_back(
                fmt::format("The samples of {} are named by {}, and not by {}; --sample-column chooses.", table.origin,
                            column_in_words(table, match.column), examples(passed_over)));
        }
        return std::move(match);
    }
    const auto differs = [&](const AxisMatch& match) { return disagree(matches[0], match); };
    const auto rival = std::find_if(matches.begin() + 1, matches.end() - 1, differs);
    refuse(
        "{}: {} and {} both match the names of the samples, but put them in different rows. Say which holds the names "
        "with --sample-column and its heading or number.",
        table.origin, column_in_words(table, matches[0].column), column_in_words(table, rival->column));
}

}  // namespace rewired
