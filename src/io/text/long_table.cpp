#include "io/text/long_table.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "base/progress.hpp"
#include "base/text.hpp"
#include "io/limits.hpp"
#include "io/matrix_shape.hpp"
#include "io/text/cells.hpp"
#include "io/text/number_format.hpp"
#include "io/text/number_rows.hpp"
#include "io/text/vocabulary.hpp"

namespace rewired {
namespace {

/// A column as its different cells, and the one that each row has.
struct Factor {
    std::size_t column = 0;
    Cells levels;
    std::vector<std::int32_t> codes;
};

/// Nothing if most cells differ.
std::optional<Factor> repeating_factor(const ColumnTable& table, std::size_t column) {
    Factor factor{column};
    std::unordered_map<std::string, std::int32_t> codes;
    for (std::size_t row = 0; row < table.rows; ++row) {
        const auto [entry, is_new] = codes.try_emplace(table.stored(row, column), codes.size());
        factor.codes.push_back(entry->second);
        if (!is_new) continue;
        check_cancelled();
        factor.levels.push_back(as_name(entry->first));
        if (2 * factor.levels.size() > table.rows) return std::nullopt;
    }
    return factor;
}

/// Whether nearly every row has a pair of levels of its own.
bool tell_rows_apart(const Factor& first, const Factor& second) {
    const std::size_t rows = first.codes.size();
    if (10 * first.levels.size() * second.levels.size() < 9 * rows) return false;
    std::vector<std::int64_t> pairs(rows);
    for (std::size_t row = 0; row < rows; ++row) pairs[row] = std::int64_t{first.codes[row]} << 32 | second.codes[row];
    std::ranges::sort(pairs);
    return 10 * std::ranges::unique(pairs).size() <= rows;
}

/// The column's cell for each level, if the level decides it.
std::optional<Cells> cells_by_level(const ColumnTable& table, std::size_t column, const Factor& key) {
    Cells cells(key.levels.size());
    std::int32_t seen = 0;  // Levels are numbered as they first appear.
    for (std::size_t row = 0; row < table.rows; ++row) {
        std::string cell = table.stored(row, column);
        if (key.codes[row] == seen) {
            cells[seen++] = std::move(cell);
        } else if (cells[key.codes[row]] != cell) {
            return std::nullopt;
        }
    }
    std::ranges::transform(cells, cells.begin(), as_name);
    return cells;
}

/// The genes and the samples: the two columns that tell the rows apart with the fewest levels.
std::optional<std::pair<Factor, Factor>> find_keys(const ColumnTable& table, const LayoutHints& hints) {
    constexpr std::size_t most_columns = 40, leading_columns = 2;
    const Cells& headings = table.headings;
    if (headings.size() < 3 || headings.size() > most_columns || hints.count_samples(headings) > 1) return std::nullopt;
    std::vector<Factor> factors;
    for (std::size_t c = 0, place = 0; c < headings.size(); ++c) {
        if (hints.is_design_column(headings[c]) || is_among(headings[c], hints.options().ignore)) continue;
        const bool is_text = !table.holds_numbers(c), is_headed = kind_of_heading(headings[c]) != Heading::unknown;
        if (!is_text && kind_of_heading(headings[c]) == Heading::unnamed) {
            if (const Cells cells = table.sample(c); 2 * hints.count_samples(cells) > cells.size()) return std::nullopt;
            continue;
        }
        const bool leads = place++ < leading_columns;
        if (!is_text && (!(leads || is_headed) || !std::ranges::all_of(table.sample(c), is_digits))) continue;
        std::optional<Factor> factor = repeating_factor(table, c);
        if (!factor && (is_text || place == 1)) return std::nullopt;  // It names the rows.
        if (factor) factors.push_back(std::move(*factor));
    }
    const auto evidence = [&](const Factor& factor) {
        const std::string& heading = headings[factor.column];
        const bool is_named = 2 * hints.count_samples(factor.levels) > factor.levels.size();
        return 2 * is_named + (kind_of_heading(heading) == Heading::sample_identifier) - heads_genes(heading);
    };
    std::vector<std::pair<Factor*, Factor*>> pairs;
    for (auto first = factors.begin(); first != factors.end(); ++first) {
        for (auto second = first + 1; second != factors.end(); ++second) {
            const bool turns =
                std::pair(evidence(*first), second->levels.size()) > std::pair(evidence(*second), first->levels.size());
            pairs.push_back(turns ? std::pair(&*second, &*first) : std::pair(&*first, &*second));
        }
    }
    std::ranges::stable_sort(pairs, {}, [&](const auto& pair) {
        const auto [genes, samples] = pair;
        const bool is_symbols = kind_of_heading(headings[genes->column]) == Heading::gene_symbol;
        return std::tuple(evidence(*genes) - evidence(*samples), is_symbols,
                          genes->levels.size() * samples->levels.size());
    });
    for (const auto& [genes, samples] : pairs) {
        if (tell_rows_apart(*genes, *samples)) return std::pair(std::move(*genes), std::move(*samples));
    }
    return std::nullopt;
}

std::size_t choose_value_column(const ColumnTable& table, const std::vector<std::size_t>& columns,
                                const std::string& wanted) {
    Cells names;
    for (const std::size_t c : columns) {
        if (wanted.empty() ? columns.size() == 1 : is_among(table.headings[c], {wanted})) return c;
        names.push_back(table.headings[c]);
    }
    refuse("{} has a row for each gene and sample, with values in {}. Choose one with --layer.", table.origin,
           examples(names, 20));
}

/// A gene that is listed again for every sample gets another row, as it would have had in a wide table.
std::vector<std::int32_t> rows_of_genes(const ColumnTable& table, Factor& genes, const Factor& samples,
                                        SampleTable& annotations) {
    const std::size_t width = samples.levels.size(), distinct = genes.levels.size();
    check_memory(table.origin, 1.0 * sizeof(double) * distinct * width);
    std::vector<std::int32_t> rows = std::move(genes.codes), next(distinct, -1);
    std::vector<bool> is_filled(distinct * width);
    std::vector<std::size_t> first_lines;
    for (std::size_t line = 0; line < rows.size(); ++line) {
        std::int32_t& row = rows[line];
        while (is_filled[row * width + samples.codes[line]]) {
            if (next[row] < 0) {
                next[row] = static_cast<std::int32_t>(next.size());
                next.push_back(-1);
                first_lines.push_back(line);
                genes.levels.push_back(std::string(genes.levels[row]));
                for (Cells& column : annotations.columns) column.push_back(std::string(column[row]));
                is_filled.resize(is_filled.size() + width);
            }
            row = next[row];
        }
        is_filled[row * width + samples.codes[line]] = true;
    }
    const auto gap = std::find(is_filled.begin() + distinct * width, is_filled.end(), false);
    if (gap == is_filled.end()) return rows;
    const std::size_t line = first_lines[(gap - is_filled.begin()) / width - distinct];
    refuse("{} is a second row for {} in {}. Keep one of them, or sum them.", table.place(line),
           shown(genes.levels[rows[line]]), shown(samples.levels[samples.codes[line]]));
}

}  // namespace

std::optional<GivenMatrix> read_long_table(const ColumnTable& table, char delimiter, const LayoutHints& hints,
                                           ReadingLog& log) {
    auto keys = find_keys(table, hints);
    if (!keys) return std::nullopt;
    Factor &genes = keys->first, &samples = keys->second;
    GivenMatrix matrix{.row_annotations = {table.origin}, .column_annotations = {table.origin}, .is_finite = true};
    const auto describes = [&](std::size_t c, const Factor& key, SampleTable& annotations) {
        std::optional<Cells> cells = cells_by_level(table, c, key);
        if (cells) annotations.column_names.push_back(table.headings[c]);
        if (cells) annotations.columns.push_back(std::move(*cells));
        return cells.has_value();
    };
    std::vector<std::size_t> value_columns;
    for (std::size_t c = 0; c < table.headings.size(); ++c) {
        if (c == genes.column || c == samples.column || describes(c, samples, matrix.column_annotations) ||
            describes(c, genes, matrix.row_annotations))
            continue;
        if (table.holds_numbers(c) && kind_of_heading(table.headings[c]) != Heading::unnamed && !table.numbers_rows(c))
            value_columns.push_back(c);
    }
    // Otherwise these are samples in rows, told apart by two labels such as donor and time.
    const bool has_genes = heads_genes(table.headings[genes.column]) ||
                           (!table.holds_numbers(genes.column) && hints.count_samples(samples.levels) > 1);
    if (value_columns.empty() || (value_columns.size() > 1 && !has_genes)) return std::nullopt;
    const std::size_t column = choose_value_column(table, value_columns, hints.options().layer);
    const char mark = find_number_format(table.sample(column, 5000), delimiter, table.origin).decimal_mark;
    std::vector<double> values(table.rows);
    parallel_blocks(table.rows, 1 << 14, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row) {
            const std::string cell = table.stored(row, column);
            const std::optional<double> value = cell_value(trimmed(cell), mark);
            if (!value) refuse_cell(table.place(row), cell, mark);
            values[row] = *value;
        }
    });
    const std::vector<std::int32_t> rows = rows_of_genes(table, genes, samples, matrix.row_annotations);
    Expression& cells = matrix.cells = {table.origin, std::move(genes.levels), {}, std::move(samples.levels)};
    allocate_values(cells, cells.genes.size() * cells.samples.size());
    // A list of counts that has no zeros has left them out.
    const bool omits_zeros =
        std::ranges::all_of(values, [](double value) { return value > 0 && value == std::floor(value); });
    std::ranges::fill(cells.values, omits_zeros ? 0 : std::numeric_limits<double>::quiet_NaN());
    for (std::size_t row = 0; row < table.rows; ++row)
        cells.values[rows[row] * cells.samples.size() + samples.codes[row]] = values[row];
    const std::size_t absent = cells.values.size() - table.rows;
    log.notes.push_back(fmt::format(
        "{} has a row for each {} and {}, with the values in {}{}.", table.origin, shown(table.headings[genes.column]),
        shown(table.headings[samples.column]), shown(table.headings[column]),
        absent == 0
            ? ""
            : fmt::format("; it lacks {}, taken as {}", count_of(absent, "pair"), omits_zeros ? "0" : "missing")));
    return matrix;
}

GivenMatrix read_table_matrix(const TextTable& table, const LayoutHints& hints, ReadingLog& log) {
    Layout layout = find_layout(table, hints);
    // In a long table, a row of words below the header is a row with a bad value.
    std::vector<std::size_t> rows = layout.annotation_rows;
    std::erase_if(rows, [&](std::size_t record) { return record < layout.header; });
    rows.insert(rows.end(), layout.rows.begin(), layout.rows.end());
    std::optional<GivenMatrix> matrix =
        read_long_table(columns_of(table, layout.headings, std::move(rows)), table.delimiter, hints, log);
    if (matrix) return std::move(*matrix);
    refuse_layer(table.origin, hints.options());
    assign_roles(layout, table, hints);
    return read_number_rows(table, std::move(layout), log);
}

void refuse_layer(std::string_view origin, const Options& options) {
    if (!options.layer.empty()) refuse("{} is not an AnnData, and has no layers. Leave out --layer.", origin);
}

}  // namespace rewired
