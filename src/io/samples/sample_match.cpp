#include "io/samples/sample_match.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <unordered_set>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "io/matrix_shape.hpp"
#include "io/samples/name_column.hpp"
#include "io/samples/sample_table.hpp"
#include "io/text/cells.hpp"
#include "io/text/row_sample.hpp"
#include "io/text/vocabulary.hpp"

namespace rewired {
namespace {

std::vector<AxisMatch> match_axis(const GivenSamples& samples, const Cells& names, const Options& options) {
    const SampleTable& table = samples.table;
    if (!samples.by_position) return matching_columns(table, names, options);
    if (table.columns.empty() || table.columns[0].size() != names.size()) return {};
    AxisMatch match{.rows = {std::vector<std::int64_t>(names.size()), std::ssize(names), std::ssize(names)},
                    .weight = 1};
    std::iota(match.rows.samples.begin(), match.rows.samples.end(), 0);
    return {match};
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
AxisMatch orient_by(GivenMatrix& matrix, const GivenSamples& samples, std::string_view orientation,
                    const Options& options, ReadingLog& log) {
    using Matches = std::vector<AxisMatch>;
    const Expression& cells = matrix.cells;
    Matches columns = orientation == "samples" ? Matches{} : match_axis(samples, cells.samples, options);
    const bool is_settled =
        orientation == "genes" || (!columns.empty() && columns[0].rows.found == cells.samples.size() &&
                                   cells.genes.size() != cells.samples.size());
    Matches rows = is_settled ? Matches{} : match_axis(samples, cells.genes, options);
    const bool needs_evidence = orientation == "auto" && !rows.empty() && !samples.by_position;
    if (needs_evidence && could_be_accident(samples.table.columns[rows[0].column], rows[0].rows, cells.genes.size()))
        rows.clear();
    const double by_columns = columns.empty() ? 0 : columns[0].weight, by_rows = rows.empty() ? 0 : rows[0].weight;
    if (by_columns + by_rows == 0) refuse_unmatched(cells, samples, orientation);
    if (by_columns == by_rows) {
        refuse(
            "{} fits the rows of {} as well as its columns. Say what the rows are with --orientation genes or "
            "--orientation samples.",
            samples.table.origin, cells.origin);
    }
    if (by_rows > by_columns) {
        transpose(matrix);
        matrix.orientation = "samples";
    }
    return settle_name_column(std::move(by_rows > by_columns ? rows : columns), samples.table, options, log);
}

/// Where an axis is only numbered, a column that came with it and that the table knows holds the true names.
void replace_row_numbers(Cells& names, const SampleTable& carried, const SampleTable& table, const Options& options,
                         ReadingLog& log) {
    const bool are_numbers = counts_rows(names) || names[0] == "row 1";
    for (std::size_t c = 0; c < carried.columns.size(); ++c) {
        const Cells& cells = carried.columns[c];
        const bool is_chosen =
            !options.sample_column.empty() && is_among(carried.column_names[c], {options.sample_column});
        if (!(is_chosen || are_numbers) || cells == names || is_among(carried.column_names[c], options.ignore))
            continue;
        if (count_distinct(cells) < cells.size() || !describes(table, cells)) continue;
        names = cells;
        log.notes.push_back(
            fmt::format("The samples of {} are named by {}.", carried.origin, column_in_words(carried, c)));
        return;
    }
}

/// Samples that go by numbers may have a second numbering in the matrix's own file.
void check_second_numbering(const GivenMatrix& matrix, const SampleTable& table, const AxisMatch& match,
                            const Options& options) {
    const SampleTable& carried = matrix.column_annotations;
    if (!options.sample_column.empty() || !std::ranges::all_of(matrix.cells.samples, is_digits)) return;
    for (std::size_t c = 0; c < carried.columns.size(); ++c) {
        const Cells& cells = carried.columns[c];
        const std::string& heading = carried.column_names[c];
        if (cells == matrix.cells.samples || counts_rows(cells) || is_among(heading, options.ignore) ||
            is_among(heading, design_columns(options)) ||
            10 * SampleIndex(cells).match_exactly(table.columns[match.column]).found < 9 * match.rows.found)
            continue;
        refuse(
            "{}: the numbers that name its samples and those in {} both match {}, but differ. If that column holds the "
            "names, give it as --sample-column; if not, as --ignore.",
            carried.origin, column_in_words(carried, c), table.origin);
    }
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
    if (!absent.empty()) log.notes.push_back(unlisted_note(origin, cells.origin, absent));
}

SampleTable align_table(const GivenSamples& samples, AxisMatch match, GivenMatrix& matrix, const Options& options,
                        ReadingLog& log) {
    const Expression& cells = matrix.cells;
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
    std::vector<bool> is_listed(cells.samples.size());
    for (const std::int64_t sample : match.rows.samples) {
        if (sample >= 0) is_listed[sample] = true;
    }
    keep_samples(matrix, is_listed);
    keep_rows(aligned, is_listed);
    return aligned;
}

/// The table with a row for each sample, if it has a column for each and so matches no axis as it stands.
std::optional<GivenSamples> turned_to_fit(const GivenSamples& samples, const Expression& cells) {
    for (const Cells* names : {&cells.samples, &cells.genes}) {
        if (samples.by_position || samples.table.column_names.size() < 4) break;
        const std::int64_t in_header = SampleIndex(*names).match(samples.table.column_names).found;
        if (2 * in_header > std::ssize(samples.table.column_names) && !describes(samples.table, cells.samples) &&
            !describes(samples.table, cells.genes))
            return GivenSamples{turned(samples.table)};
    }
    return std::nullopt;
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
    const std::string& condition = options.trait.empty() ? options.group : options.trait;
    AxisMatch match;
    const std::optional<GivenSamples> upright =
        samples == nullptr ? std::nullopt : turned_to_fit(*samples, matrix.cells);
    if (upright) samples = &*upright;
    if (samples != nullptr) {
        if (!samples->by_position) {
            replace_row_numbers(matrix.cells.samples, matrix.column_annotations, samples->table, options, log);
            if (orientation != "genes")
                replace_row_numbers(matrix.cells.genes, matrix.row_annotations, samples->table, options, log);
        }
        match = orient_by(matrix, *samples, orientation, options, log);
        if (!samples->by_position) check_second_numbering(matrix, samples->table, match, options);
        if (orientation == "auto") reason = "judging by " + samples->table.origin;
    } else if (orientation == "samples" ||
               (orientation == "auto" && is_among(condition, matrix.row_annotations.column_names))) {
        transpose(matrix);
        matrix.orientation = "samples";
        if (orientation == "auto") reason = "since each has a " + condition;
    } else if (orientation == "auto") {
        reason = "as nothing says otherwise";
    }
    check_sample_names(matrix.cells);
    note_reading(matrix, reason, log);

    SampleTable table = samples == nullptr ? SampleTable{matrix.cells.origin}
                                           : align_table(*samples, std::move(match), matrix, options, log);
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
    const NameMatches rows = orient_by(matrix, known, is_declared ? matrix.orientation : "auto", {}, log).rows;
    check_sample_names(matrix.cells);
    note_reading(matrix, is_declared ? "" : "judging by " + expression.origin, log);
    note_matches(expression.origin, expression.samples, rows, matrix.cells, log);
    for (std::size_t sample = 0; sample < rows.samples.size(); ++sample) {
        if (rows.samples[sample] >= 0) matrix.cells.samples[rows.samples[sample]] = expression.samples[sample];
    }
}

bool describes(const SampleTable& table, const std::vector<std::string>& samples) {
    const std::vector<AxisMatch> matches = matching_columns(table, samples, {});
    return !matches.empty() && 2 * matches[0].rows.found >= std::ssize(samples);
}

std::vector<bool> listed_samples(const SampleTable* table, const Cells& names, const Options& options) {
    std::vector<bool> is_listed(names.size());
    if (table == nullptr) return is_listed;
    std::unordered_set<std::string_view> listed;
    for (const AxisMatch& match : matching_columns(*table, names, options)) {
        if (is_among(table->column_names[match.column], {options.group})) continue;
        Cells cells = table->columns[match.column];
        // A table without a header has a sample in place of the heading.
        if (const std::string& heading = table->column_names[match.column];
            kind_of_heading(heading) == Heading::unknown)
            cells.push_back(heading);
        for (const std::int64_t sample : SampleIndex(names).match(cells).samples) {
            if (sample >= 0) listed.insert(names[sample]);
        }
    }
    for (std::size_t k = 0; k < names.size(); ++k) is_listed[k] = listed.contains(names[k]);
    return is_listed;
}

std::string unlisted_note(const std::string& table, const std::string& matrix, const Cells& samples) {
    return fmt::format("{} lacks {} of {}: {}. Only the samples in both are used.", table,
                       count_of(samples.size(), "sample"), matrix, examples(samples));
}

}  // namespace rewired
