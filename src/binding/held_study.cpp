// Turns the matrices and tables that Python or R hold into a study.
#include <algorithm>
#include <cmath>

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "io/layer_choice.hpp"
#include "io/matrix_shape.hpp"
#include "io/samples/sample_match.hpp"
#include "io/text/cells.hpp"
#include "io/text/long_table.hpp"
#include "io/text/row_sample.hpp"
#include "io/text/vocabulary.hpp"
#include "rewired/binding.hpp"

namespace rewired::binding {
namespace {

/// Spelled as they would be had they been read from a file.
Texts as_names(Texts names) {
    for (std::string& name : names) name = as_name(name);
    return names;
}

SampleTable tidied(SampleTable table, const std::string& origin) {
    table.origin = origin;
    for (Texts& column : table.columns) column = as_names(std::move(column));
    return table;
}

void copy_cells(const DenseCells& from, GivenMatrix& matrix) {
    Expression& cells = matrix.cells;
    const std::int64_t rows = std::ssize(cells.genes), columns = std::ssize(cells.samples);
    allocate_values(cells, rows * columns);
    const auto copy = [&](const auto* first) {
        parallel_blocks(rows, 16, [&](std::int64_t begin, std::int64_t end) {
            for (std::int64_t column = 0; column < columns; ++column) {
                for (std::int64_t row = begin; row < end; ++row) {
                    cells.values[row * columns + column] = first[row * from.row_stride + column * from.column_stride];
                }
            }
        });
    };
    std::visit(copy, from.first);
}

void copy_cells(const SparseCells& from, GivenMatrix& matrix) {
    Expression& cells = matrix.cells;
    const auto copy = [&](const auto values) {
        if (!from.by_column) {
            allocate_values(cells, values.size());
            std::ranges::copy(values, cells.values.begin());
            cells.sample_indices.assign(from.indices.begin(), from.indices.end());
            cells.gene_starts = from.starts;
            return;
        }
        std::vector<double> block;
        const auto widened = [&](std::size_t begin, std::size_t count) {
            block.assign(values.begin() + begin, values.begin() + begin + count);
            return std::span<const double>(block);
        };
        store_columns(
            cells, {from.starts, std::min(values.size(), from.indices.size()),
                    [&](std::size_t begin, std::size_t count) { return from.indices.subspan(begin, count); }, widened});
    };
    std::visit(copy, from.values);
}

/// The columns of a frame: first those of text, then those of numbers.
ColumnTable frame_columns(const HeldMatrix& held) {
    ColumnTable table = columns_of(held.rows.annotations);
    const std::size_t texts = table.headings.size();
    const auto& numbers = std::get<DenseCells>(held.cells);
    table.origin = held.origin;
    table.rows = held.rows.names.size();
    std::ranges::copy(held.columns.names, std::back_inserter(table.headings));
    table.place = [&](std::size_t row) { return fmt::format("{}, row {}", held.origin, row + 1); };
    table.stored = [&, texts](std::size_t row, std::size_t column) {
        if (column < texts) return held.rows.annotations.columns[column][row];
        const std::int64_t cell = row * numbers.row_stride + (column - texts) * numbers.column_stride;
        return std::visit([&](const auto* first) { return fmt::to_string(first[cell]); }, numbers.first);
    };
    return table;
}

bool is_identifier(const std::string& heading) {
    const Heading kind = kind_of_heading(heading);
    return kind == Heading::unnamed || kind == Heading::identifier || kind == Heading::gene_identifier ||
           kind == Heading::gene_symbol || kind == Heading::sample_identifier;
}

/// The column of a frame that names its rows: the first that is headed so, or else the first that mostly differs.
std::optional<std::size_t> naming_column(const SampleTable& annotations, const Options& options) {
    std::optional<std::size_t> unheaded;
    for (std::size_t c = 0; c < annotations.columns.size(); ++c) {
        const std::string& heading = annotations.column_names[c];
        const Texts& cells = annotations.columns[c];
        const Heading kind = kind_of_heading(heading);
        if (is_among(heading, design_columns(options)) || is_among(heading, options.ignore)) continue;
        if (kind == Heading::unnamed && counts_rows(cells)) continue;
        if (is_identifier(heading) && kind != Heading::unnamed) return c;
        const bool may_name = kind == Heading::unknown || kind == Heading::unnamed;
        if (!unheaded && may_name && 2 * count_distinct(cells) > cells.size()) unheaded = c;
    }
    return unheaded;
}

/// One stray word makes a whole column text in pandas and R, and its sample or gene must not vanish for that.
void check_for_numbers(const SampleTable& annotations, const Options& options) {
    for (std::size_t c = 0; c < annotations.columns.size(); ++c) {
        const std::string& heading = annotations.column_names[c];
        const Texts& cells = annotations.columns[c];
        if (kind_of_heading(heading) != Heading::unknown || is_among(heading, design_columns(options)) ||
            is_among(heading, options.ignore) || content_of(cells) != Content::numbers)
            continue;
        const auto numbers = std::ranges::count_if(cells, resembles_number);
        const auto could_be_identifier = [](const std::string& cell) { return cell.empty() || is_digits(cell); };
        if (2 * numbers <= std::ssize(cells) || std::ranges::all_of(cells, could_be_identifier)) continue;
        const auto word =
            std::ranges::find_if(cells, [](const std::string& cell) { return !cell.empty() && !as_number(cell); });
        refuse("column {} of {} holds numbers as text{}. Make it numeric, or drop it if it holds no measurements.",
               shown(heading), annotations.origin,
               word == cells.end() ? "" : fmt::format(", and {} in row {}", shown(*word), word - cells.begin() + 1));
    }
}

void use_row_annotations(const HeldMatrix& held, GivenMatrix& matrix, const Options& options, ReadingLog& log) {
    const SampleTable& table = matrix.row_annotations;
    if (held.kind == HeldMatrix::Kind::frame && !table.columns.empty()) {
        check_for_numbers(table, options);
        log.notes.push_back(fmt::format("These columns of {} describe its rows, and are not measurements: {}.",
                                        held.origin, examples(table.column_names)));
    }
    const auto names = held.rows.numbered ? naming_column(table, options) : std::nullopt;
    if (names) matrix.cells.genes = table.columns[*names];
}

GivenMatrix given_matrix(const HeldMatrix& held, const Options& options, const SampleTable* samples, ReadingLog& log) {
    if (held.kind == HeldMatrix::Kind::frame && held.rows.numbered) {
        if (auto matrix = read_long_table(frame_columns(held), ',', {options, samples}, log)) return std::move(*matrix);
    }
    if (held.kind != HeldMatrix::Kind::experiment) refuse_layer(held.origin, options);
    if (!held.note.empty()) log.notes.push_back(held.note);
    GivenMatrix matrix{
        .cells = {.origin = held.origin, .genes = as_names(held.rows.names), .samples = as_names(held.columns.names)},
        .orientation = held.kind == HeldMatrix::Kind::experiment ? "genes" : ""};
    std::visit([&](const auto& cells) { copy_cells(cells, matrix); }, held.cells);
    matrix.row_annotations = tidied(held.rows.annotations, held.origin);
    matrix.column_annotations = tidied(held.columns.annotations, held.origin);
    use_row_annotations(held, matrix, options, log);
    return matrix;
}

/// Headed as an identifier, or else all different, and neither measurements nor part of the design.
bool reads_as_names(const std::string& heading, const Texts& cells, const Options& options) {
    const auto is_fraction = [](const std::string& cell) { return std::fmod(as_number(cell).value_or(0), 1) != 0; };
    if (is_among(heading, design_columns(options))) return false;
    return is_identifier(heading) ||
           (count_distinct(cells) == cells.size() && std::ranges::none_of(cells, is_fraction));
}

/// Order counts only where one side has no names, so that misspelled names are an error and never a wrong match.
bool follows_positions(const Call& call, const SampleTable& table, const Options& options) {
    bool has_names = call.samples_have_row_names;
    for (std::size_t c = 0; c < table.columns.size(); ++c) {
        has_names = has_names || reads_as_names(table.column_names[c], table.columns[c], options);
    }
    const auto* held = call.expression.empty() ? nullptr : std::get_if<HeldMatrix>(&call.expression.front());
    if (!has_names || held == nullptr || held->kind == HeldMatrix::Kind::frame) return !has_names;
    if (held->rows.numbered == held->columns.numbered) return held->rows.numbered;
    const auto [numbered, named] = held->rows.numbered ? std::tie(held->rows.names, held->columns.names)
                                                       : std::tie(held->columns.names, held->rows.names);
    const std::size_t rows = table.columns.empty() ? 0 : table.columns.front().size();
    return rows == numbered.size() && rows != named.size() && !describes(table, named);
}

GivenSamples given_samples(const Call& call, const Options& options, ReadingLog& log) {
    GivenSamples samples{tidied(call.samples.value(), "`samples`")};
    samples.by_position = follows_positions(call, samples.table, options);
    if (samples.by_position)
        log.notes.emplace_back("Without names to match, `samples` is taken in the matrix's order.");
    return samples;
}

}  // namespace

Flags annotating_columns(const Texts& headings, const Arguments& arguments) {
    const Texts design = design_columns(options_of(arguments));
    Flags flags;
    for (const std::string& heading : headings) {
        flags.push_back(kind_of_heading(heading) != Heading::unknown || std::ranges::count(design, heading) > 0);
    }
    return flags;
}

std::pair<std::size_t, std::string> usual_layer(const Texts& names, const std::vector<Numbers>& values,
                                                const std::string& origin) {
    std::vector<LayerSample> layers;
    for (const std::string& name : names) layers.push_back({name, values.at(layers.size())});
    const LayerChoice choice = choose_layer(layers, "", origin);
    return {choice.layer, choice.note};
}

Study study_of(const Call& call) {
    const Options options = options_of(call.arguments);
    StudyParts parts{.gene_sets = call.gene_sets, .tables = call.tables};
    for (auto& [name, table] : parts.tables) table.origin = "`" + name + "`";
    if (call.samples) parts.samples = given_samples(call, options, parts.log);
    if (!options.samples.empty()) parts.samples = read_samples(options.samples, options, parts.log);
    const SampleTable* names = parts.samples && !parts.samples->by_position ? &parts.samples->table : nullptr;
    for (const auto& source : call.expression) {
        const auto* held = std::get_if<HeldMatrix>(&source);
        parts.matrices.push_back(held != nullptr ? given_matrix(*held, options, names, parts.log)
                                                 : read_matrix(std::get<0>(source), options, parts.log, names));
    }
    for (const auto& [name, held] : call.omics)
        parts.omics.push_back({name, given_matrix(held, {}, nullptr, parts.log)});
    if (call.genes) parts.genes = {"`genes`", as_names(*call.genes)};
    if (call.regulators) parts.regulators = {"`regulators`", as_names(*call.regulators)};
    return join_study(std::move(parts), options);
}

}  // namespace rewired::binding
