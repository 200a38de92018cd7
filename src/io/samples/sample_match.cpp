#include "io/samples/sample_match.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "io/matrix_shape.hpp"
#include "io/samples/sample_names.hpp"
#include "io/text/cells.hpp"
#include "io/text/row_sample.hpp"
#include "io/text/vocabulary.hpp"

namespace rewired {
namespace {

/// The column of a sample table that best names one axis of a matrix.
struct AxisMatch {
    std::size_t column = 0;
    NameMatches rows;
    /// Grows with the number of names that match, and with their share of the axis.
    double weight = 0;
};

bool heads_samples(const std::string& heading) {
    return kind_of_heading(heading) == Heading::sample_identifier || kind_of_heading(heading) == Heading::identifier;
}

/// Ages, row numbers and numbered samples match a few Entrez identifiers or other numbers by accident.
bool could_be_accident(const Cells& column, const NameMatches& rows, std::size_t axis) {
    for (std::size_t row = 0; row < column.size(); ++row) {
        if (rows.samples[row] >= 0 && !is_digits(column[row])) return false;
    }
    return 2 * rows.found < axis;
}

AxisMatch match_axis(const SampleTable& table, const Cells& names) {
    SampleIndex index(names);
    const bool has_named_column = std::ranges::any_of(table.column_names, heads_samples);
    AxisMatch best;
    std::tuple<std::int64_t, bool, std::int64_t> best_rank;
    for (const auto match : {&SampleIndex::match_exactly, &SampleIndex::match}) {
        for (std::size_t c = 0; c < table.columns.size(); ++c) {
            const Cells& column = table.columns[c];
            const bool is_row_numbers =
                kind_of_heading(table.column_names[c]) == Heading::unnamed && counts_rows(column);
            if (is_row_numbers && has_named_column) continue;
            if (match == &SampleIndex::match && !could_name_samples(table.column_names[c], column)) continue;
            NameMatches rows = (index.*match)(column);
            const bool is_declared = heads_samples(table.column_names[c]);
            const std::tuple rank(rows.found, is_declared, rows.exact);
            if (rows.found == 0 || rank <= best_rank || (!is_declared && could_be_accident(column, rows, names.size())))
                continue;
            best_rank = rank;
            best = {c, std::move(rows)};
        }
        const bool is_complete =
            best.rows.found > 0 && best.rows.found == std::min(names.size(), best.rows.samples.size());
        if (is_complete && (!has_named_column || heads_samples(table.column_names[best.column]))) break;
    }
    best.weight = 1.0 * best.rows.found * best.rows.found / names.size();
    return best;
}

AxisMatch match_by_position(const SampleTable& table, const Cells& names) {
    if (table.columns.empty() || table.columns[0].size() != names.size()) return {};
    AxisMatch match{.rows = {std::vector<std::int64_t>(names.size()), std::ssize(names), std::ssize(names)},
                    .weight = 1};
    std::iota(match.rows.samples.begin(), match.rows.samples.end(), 0);
    return match;
}

std::string first_names(const Cells& names) {
    Cells quoted;
    for (std::size_t k = 0; k < std::min<std::size_t>(names.size(), 3); ++k) quoted.push_back(shown(names[k]));
    return examples(quoted);
}

[[noreturn]] void refuse_unmatched(const Expression& cells, const GivenSamples& samples, std::string_view orientation) {
    const SampleTable& table = samples.table;
    if (samples.by_position) {
        refuse("{} describes {} by position, but {} has {} and {}. Give one label for each sample, in their order.",
               table.origin, count_of(table.columns.empty() ? 0 : table.columns[0].size(), "sample"), cells.origin,
               count_of(cells.genes.size(), "row"), count_of(cells.samples.size(), "column"));
    }
    const auto declared = std::ranges::find(table.column_names, Heading::sample_identifier, kind_of_heading);
    const std::size_t column = declared == table.column_names.end() ? 0 : declared - table.column_names.begin();
    const std::string in_columns = "columns such as " + first_names(cells.samples),
                      in_rows = "rows such as " + first_names(cells.genes);
    refuse("no sample of {} is named in {}. The first has {}; the second has {}. Spell the samples alike in both.",
           cells.origin, table.origin,
           orientation == "genes"     ? in_columns
           : orientation == "samples" ? in_rows
                                      : in_columns + " and " + in_rows,
           table.columns.empty() ? "no columns" : first_names(table.columns[column]));
}

/// Transposes the matrix if the table names its rows. `orientation` is "auto", or what the rows are.
AxisMatch orient_by(GivenMatrix& matrix, const GivenSamples& samples, std::string_view orientation) {
    const auto match = samples.by_position ? match_by_position : match_axis;
    const Expression& cells = matrix.cells;
    AxisMatch columns = orientation == "samples" ? AxisMatch{} : match(samples.table, cells.samples);
    const bool is_settled = orientation == "genes" ||
                            (columns.rows.found == cells.samples.size() && cells.genes.size() != cells.samples.size());
    AxisMatch rows = is_settled ? AxisMatch{} : match(samples.table, cells.genes);
    const bool needs_evidence = orientation == "auto" && rows.weight > 0 && !samples.by_position;
    if (needs_evidence && could_be_accident(samples.table.columns[rows.column], rows.rows, cells.genes.size()))
        rows = {};
    if (columns.weight + rows.weight == 0) refuse_unmatched(cells, samples, orientation);
    if (columns.weight == rows.weight) {
        refuse(
            "{} fits the rows of {} as well as its columns. Say what the rows are with --orientation genes or "
            "--orientation samples.",
            samples.table.origin, cells.origin);
    }
    if (columns.weight > rows.weight) return columns;
    transpose(matrix);
    matrix.orientation = "samples";
    return rows;
}

void check_sample_names(const Expression& cells) {
    std::unordered_map<std::string_view, std::size_t> places;
    for (std::size_t sample = 0; sample < cells.samples.size(); ++sample) {
        const std::string& name = cells.samples[sample];
        if (name.empty()) refuse("{}: sample {} has no name. Name it, or remove it.", cells.origin, sample + 1);
        const auto [first, is_new] = places.emplace(name, sample);
        if (is_new) continue;
        refuse("{}: samples {} and {} are both named {}. Give each sample a name of its own.", cells.origin,
               first->second + 1, sample + 1, shown(name));
    }
}

/// A table without a header has a sample where the heading of its names should be.
SampleTable with_header_as_row(SampleTable table, std::size_t names, const Options& options) {
    for (std::size_t c = 0; c < table.columns.size(); ++c) {
        table.columns[c].insert(table.columns[c].begin(), table.column_names[c]);
        table.column_names[c] = c == names                  ? "sample"
                                : table.columns.size() == 2 ? options.group
                                                            : fmt::format("column {}", c + 1);
    }
    return table;
}

/// A sample may have several rows, as it has in a sheet of sequencing runs. Cells that differ between them are unknown.
Cells aligned_column(const SampleTable& table, std::size_t column, const NameMatches& rows, const Cells& samples,
                     bool is_design) {
    Cells aligned(samples.size());
    std::vector<bool> is_seen(samples.size());
    for (std::size_t row = 0; row < rows.samples.size(); ++row) {
        const std::int64_t sample = rows.samples[row];
        if (sample < 0) continue;
        const std::string& cell = table.columns[column][row];
        if (is_seen[sample] && aligned[sample] != cell && is_design) {
            refuse("{}: sample {} has two rows, with {} and {} in column {}. Keep one of them.", table.origin,
                   shown(samples[sample]), shown(aligned[sample]), shown(cell), shown(table.column_names[column]));
        }
        aligned[sample] = !is_seen[sample] || aligned[sample] == cell ? cell : "";
        is_seen[sample] = true;
    }
    return aligned;
}

void note_matches(const std::string& origin, const Cells& names, const NameMatches& rows, const Expression& cells,
                  ReadingLog& log) {
    Cells left_over, absent;
    std::vector<bool> is_found(cells.samples.size());
    std::string respelled;
    for (std::size_t row = 0; row < names.size(); ++row) {
        const std::int64_t sample = rows.samples[row];
        if (sample < 0 && !names[row].empty()) left_over.push_back(names[row]);
        if (sample < 0) continue;
        is_found[sample] = true;
        if (respelled.empty() && names[row] != cells.samples[sample])
            respelled = shown(names[row]) + " for " + shown(cells.samples[sample]);
    }
    for (std::size_t sample = 0; sample < is_found.size(); ++sample) {
        if (!is_found[sample]) absent.push_back(cells.samples[sample]);
    }
    if (rows.found > rows.exact)
        log.notes.push_back(fmt::format("{} spells {} differently, such as {}.", origin,
                                        count_of(rows.found - rows.exact, "sample"), respelled));
    if (!left_over.empty())
        log.notes.push_back(fmt::format("{} has {} that {} lacks: {}.", origin, count_of(left_over.size(), "sample"),
                                        cells.origin, examples(left_over)));
    if (!absent.empty())
        log.notes.push_back(fmt::format("{} lacks {} of {}: {}.", origin, count_of(absent.size(), "sample"),
                                        cells.origin, examples(absent)));
}

SampleTable align_table(const GivenSamples& samples, AxisMatch match, const Expression& cells, const Options& options,
                        ReadingLog& log) {
    const std::string& heading = samples.table.column_names[match.column];
    std::optional<SampleTable> headless;
    if (!samples.by_position && match.rows.found < cells.samples.size() &&
        kind_of_heading(heading) == Heading::unknown) {
        SampleTable longer = with_header_as_row(samples.table, match.column, options);
        NameMatches rows = SampleIndex(cells.samples).match(longer.columns[match.column]);
        if (rows.found > match.rows.found)
            std::tie(headless, match.rows) = std::pair(std::move(longer), std::move(rows));
    }
    const SampleTable& table = headless ? *headless : samples.table;
    if (!samples.by_position) note_matches(table.origin, table.columns[match.column], match.rows, cells, log);
    SampleTable aligned{table.origin, table.column_names};
    const Cells design = design_columns(options);
    for (std::size_t c = 0; c < table.columns.size(); ++c) {
        aligned.columns.push_back(
            aligned_column(table, c, match.rows, cells.samples, is_among(table.column_names[c], design)));
    }
    return aligned;
}

void note_reading(const GivenMatrix& matrix, std::string_view reason, ReadingLog& log) {
    const Expression& cells = matrix.cells;
    log.notes.push_back(fmt::format(
        "Read {} and {} from {}{}{}.", count_of(cells.genes.size(), "gene"), count_of(cells.samples.size(), "sample"),
        cells.origin, matrix.format.empty() ? "" : ", " + matrix.format,
        reason.empty()
            ? ""
            : fmt::format("; the rows are {}, {}", matrix.orientation == "samples" ? "samples" : "genes", reason)));
}

}  // namespace

SampleTable orient_and_align(GivenMatrix& matrix, const GivenSamples* samples, const Options& options,
                             ReadingLog& log) {
    const bool is_declared = !matrix.orientation.empty();
    const std::string orientation = is_declared ? matrix.orientation : options.orientation;
    std::string reason = is_declared ? "" : orientation != "auto" ? "as --orientation says" : "";
    AxisMatch match;
    if (samples != nullptr) {
        match = orient_by(matrix, *samples, orientation);
        if (orientation == "auto") reason = "judging by " + samples->table.origin;
    } else if (orientation == "samples" ||
               (orientation == "auto" && is_among(options.group, matrix.row_annotations.column_names))) {
        transpose(matrix);
        matrix.orientation = "samples";
        if (orientation == "auto") reason = "since each has a " + options.group;
    } else if (orientation == "auto") {
        reason = "as nothing says otherwise";
    }
    check_sample_names(matrix.cells);
    note_reading(matrix, reason, log);

    SampleTable table = samples == nullptr ? SampleTable{matrix.cells.origin}
                                           : align_table(*samples, std::move(match), matrix.cells, options, log);
    const Cells given_names = table.column_names;
    SampleTable& carried = matrix.column_annotations;
    for (std::size_t c = 0; c < carried.columns.size(); ++c) {
        if (is_among(carried.column_names[c], given_names)) continue;
        table.column_names.push_back(std::move(carried.column_names[c]));
        table.columns.push_back(std::move(carried.columns[c]));
    }
    carried = {};
    return table;
}

void orient_and_respell(GivenMatrix& matrix, const Expression& expression, ReadingLog& log) {
    const bool is_declared = !matrix.orientation.empty();
    const GivenSamples known{{expression.origin, {"sample"}, {expression.samples}}};
    const NameMatches rows = orient_by(matrix, known, is_declared ? matrix.orientation : "auto").rows;
    check_sample_names(matrix.cells);
    note_reading(matrix, is_declared ? "" : "judging by " + expression.origin, log);
    note_matches(expression.origin, expression.samples, rows, matrix.cells, log);
    for (std::size_t sample = 0; sample < rows.samples.size(); ++sample) {
        if (rows.samples[sample] >= 0) matrix.cells.samples[rows.samples[sample]] = expression.samples[sample];
    }
}

bool describes(const SampleTable& table, const std::vector<std::string>& samples) {
    return 2 * match_axis(table, samples).rows.found >= std::ssize(samples);
}

}  // namespace rewired
