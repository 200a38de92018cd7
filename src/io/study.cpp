#include <algorithm>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "io/limits.hpp"
#include "io/matrix_shape.hpp"
#include "io/names/names.hpp"
#include "io/not_genes.hpp"
#include "io/samples/sample_match.hpp"
#include "io/strangers.hpp"
#include "io/text/cells.hpp"
#include "io/text/vocabulary.hpp"
#include "rewired/read.hpp"

namespace rewired {
namespace {

void check_names(const std::string& origin, const std::vector<std::string>& names) {
    const auto too_long =
        std::ranges::find_if(names, [](const std::string& name) { return name.size() > longest_name; });
    if (too_long == names.end()) return;
    refuse("{}: the name {} is longer than the limit of {}. Check the file's delimiters and quotes.", origin,
           shown(*too_long), count_of(longest_name, "byte"));
}

void check_table(const SampleTable& table, std::size_t rows) {
    const auto has_rows = [&](const std::vector<std::string>& column) { return column.size() == rows; };
    if (table.columns.size() == table.column_names.size() && std::ranges::all_of(table.columns, has_rows)) return;
    refuse("{}: every column needs a name and {}. Give a table whose columns are equally long.", table.origin,
           count_of(rows, "cell"));
}

void check_matrix(const GivenMatrix& matrix) {
    const Expression& cells = matrix.cells;
    check_structure(cells);
    for (const auto* names : {&cells.genes, &cells.aliases, &cells.samples}) check_names(cells.origin, *names);
    check_table(matrix.row_annotations, cells.genes.size());
    check_table(matrix.column_annotations, cells.samples.size());
}

void note_dates(const Expression& cells, ReadingLog& log) {
    const std::vector<std::string>& symbols = cells.aliases.empty() ? cells.genes : cells.aliases;
    // Among symbols, a number of this size is a date from 1998 to 2036 as spreadsheets store it.
    const auto is_serial = [](const std::string& name) {
        return name.size() == 5 && is_digits(name) && name >= "36000" && name < "50000";
    };
    const bool numbers_are_rare =
        std::ranges::count_if(symbols, is_digits) == std::ranges::count_if(symbols, is_serial);
    std::vector<std::string> dates;
    for (const std::string& name : symbols) {
        if (resembles_date(name) || (numbers_are_rare && is_serial(name))) dates.push_back(name);
    }
    if (dates.empty() || dates.size() == symbols.size()) return;
    log.notes.push_back(fmt::format(
        "A spreadsheet seems to have turned {} of {} into dates, as happens to SEPT2 and MARCH1: {}. They are used as "
        "they stand; correct them in the file.",
        count_of(dates.size(), "gene name"), cells.origin, examples(dates)));
}

Expression finished(GivenMatrix& matrix, ReadingLog& log) {
    if (!matrix.is_finite) check_finite(matrix.cells);
    note_dates(matrix.cells, log);
    return std::move(matrix.cells);
}

/// Blanks the missing cells, and spells the columns that the options name as they do.
void tidy_samples(SampleTable& table, const Options& options) {
    const auto is_missing = [&](const std::string& cell) {
        return is_missing_label(cell) && cell != options.case_group && cell != options.control_group &&
               std::ranges::count(options.groups, cell) == 0;
    };
    for (std::vector<std::string>& column : table.columns) std::ranges::replace_if(column, is_missing, "");
    for (const std::string& wanted : design_columns(options)) {
        const auto count = std::ranges::count(table.column_names, wanted);
        if (count > 1) refuse("{} has {} columns named {}. Rename all but one.", table.origin, count, shown(wanted));
        const auto column = std::ranges::find(table.column_names, lower_case(wanted), lower_case);
        if (count == 0 && column != table.column_names.end()) *column = wanted;
    }
}

void read_omics(const Options& options, const Expression& expression, StudyParts& parts) {
    const SampleTable known{expression.origin, {"sample"}, {expression.samples}};
    for (const std::string& word : options.omics) {
        const std::size_t equals = word.find('=');
        if (equals == 0 || equals >= word.size() - 1) {
            refuse("--omics is {}. Give a name and a file, as in --omics methylation=beta.tsv.", shown(word));
        }
        const std::size_t first_input = parts.log.inputs.size();
        const std::string name = as_name(word.substr(0, equals));
        parts.omics.push_back({name, read_matrix(word.substr(equals + 1), Options{}, parts.log, &known)});
        for (std::size_t k = first_input; k < parts.log.inputs.size(); ++k) parts.log.inputs[k].role = "omics " + name;
    }
}

/// The annotation comes first, so that the lists may use its symbols.
void read_names(const Options& options, StudyParts& parts, Study& study) {
    Expression& matrix = study.expression;
    ReadingLog& log = parts.log;
    const auto held = [&](const std::string& option) {
        const auto table = parts.tables.find(option);
        return table == parts.tables.end() ? std::nullopt : std::optional(columns_of(table->second));
    };
    Annotation annotation;
    if (const auto table = held("annotation")) annotation = annotation_in(*table, matrix, log);
    if (!options.annotation.empty())
        annotation = parse_annotation(open_source(options.annotation, "annotation", log), matrix, log);
    study.loci = annotate(matrix, std::move(annotation), log);

    const auto read_list = [&](const std::string& option, const std::string& file, std::optional<GeneList>& given) {
        if (const auto table = held(option)) given = gene_list_in(*table, KnownGenes(&matrix), log);
        if (!given && !file.empty()) given = parse_gene_list(open_source(file, option, log), &matrix, log);
        return std::move(given);
    };
    study.genes = read_list("genes", options.genes, parts.genes);
    study.regulators = read_list("regulators", options.regulators, parts.regulators);
    study.gene_sets = std::move(parts.gene_sets);
    if (const auto table = held("gene_sets")) study.gene_sets = gene_sets_in(*table, KnownGenes(&matrix), log);
    if (study.gene_sets.empty() && !options.gene_sets.empty())
        study.gene_sets = read_gene_sets(options.gene_sets, log, &matrix);
    if (const auto table = held("prior")) study.prior = prior_in(*table, KnownGenes(&matrix), log);
    if (!options.prior.empty()) {
        const KnownGenes known(&matrix);
        study.prior = prior_in(find_columns(table_of(open_source(options.prior, "prior", log)), known), known, log);
    }
}

void check_sample_column(const SampleTable& table, const Options& options) {
    const std::string& wanted = options.sample_column;
    if (wanted.empty() || is_among(wanted, table.column_names)) return;
    if (is_digits(wanted) && as_number(wanted) >= 1 && as_number(wanted) <= table.columns.size()) return;
    refuse("--sample-column is {}, but {} has no such column. Choose from: {}.", shown(wanted), table.origin,
           examples(table.column_names, 20));
}

void read_named_samples(const Options& options, StudyParts& parts) {
    if (!parts.samples && !options.samples.empty()) parts.samples = read_samples(options.samples, options, parts.log);
}

}  // namespace

Study join_study(StudyParts parts, const Options& options) {
    if (parts.matrices.empty()) refuse("there is no expression matrix. Give a table of genes by samples.");
    read_named_samples(options, parts);
    GivenMatrix& first = parts.matrices.front();
    if (!parts.samples) parts.samples = std::move(first.companion);
    if (parts.samples) {
        const SampleTable& table = parts.samples->table;
        check_table(table, table.columns.empty() ? 0 : table.columns[0].size());
    }
    check_matrix(first);
    const bool is_free_form = first.orientation.empty();
    const bool rows_have_labels = !first.row_annotations.columns.empty();
    Study study{.samples = orient_and_align(first, parts.samples ? &*parts.samples : nullptr, options, parts.log)};
    check_sample_column(study.samples, options);
    use_gene_annotations(first, parts.log);
    drop_ignored(first, study.samples, options, parts.log);
    tidy_samples(study.samples, options);
    if (is_free_form) {
        if (!parts.samples) drop_ungrouped(first, study.samples, options, parts.log);
        drop_totals(first, parts.log);
        ask_about_strangers(first, rows_have_labels, options);
    }
    study.expression = finished(first, parts.log);

    const auto beside_expression = [&](GivenMatrix& matrix) {
        check_matrix(matrix);
        orient_and_respell(matrix, study.expression, parts.log);
        use_gene_annotations(matrix, parts.log);
        return finished(matrix, parts.log);
    };
    for (std::size_t k = 1; k < parts.matrices.size(); ++k)
        study.platforms.push_back(beside_expression(parts.matrices[k]));
    read_omics(options, study.expression, parts);
    for (GivenOmics& layer : parts.omics) study.omics.push_back({layer.name, beside_expression(layer.features)});

    read_names(options, parts, study);
    study.inputs = std::move(parts.log.inputs);
    study.notes = std::move(parts.log.notes);
    return study;
}

Study read_study(const std::vector<std::filesystem::path>& expression_files, const Options& options) {
    StudyParts parts;
    read_named_samples(options, parts);
    const SampleTable* names = parts.samples && !parts.samples->by_position ? &parts.samples->table : nullptr;
    for (const std::filesystem::path& file : expression_files)
        parts.matrices.push_back(read_matrix(file, options, parts.log, names));
    return join_study(std::move(parts), options);
}

}  // namespace rewired
