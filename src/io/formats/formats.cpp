#include "io/formats/formats.hpp"

#include <map>

#include "base/fail.hpp"
#include "io/names/names.hpp"
#include "io/samples/sample_table.hpp"
#include "io/text/compression.hpp"
#include "io/text/long_table.hpp"
#include "io/workbook/xlsx.hpp"

namespace rewired {
namespace {

GivenMatrix read_delimited(const TextTable& table, const LayoutHints& hints, ReadingLog& log) {
    GivenMatrix matrix = read_table_matrix(table, hints, log);
    const std::map<char, std::string> words = {{'\t', "tab"}, {',', "comma"}, {';', "semicolon"}, {' ', "space"}};
    matrix.format = words.contains(table.delimiter) ? "a " + words.at(table.delimiter) + "-separated table" : "a table";
    return matrix;
}

GivenMatrix parse_text_matrix(const Source& source, const Options& options, const SampleTable* samples,
                              ReadingLog& log) {
    const Bytes text = text_of(source);
    const bool is_market = is_matrix_market(text.view), is_series = is_series_matrix(text.view);
    if (!is_market && !is_series && !is_gct(text.view))
        return read_delimited(cut_into_rows(source.origin, text), {options, samples}, log);
    refuse_layer(source.origin, options);
    if (is_market) return read_matrix_market(source, text.view, log);
    if (is_series) return read_series_matrix(cut_into_rows(source.origin, text, '\t'), log);
    GivenMatrix matrix = read_gct(cut_into_rows(source.origin, text), log);
    if (options.samples.empty() && samples == nullptr)
        matrix.companion = read_cls_beside(source, matrix.cells.samples.size(), options, log);
    return matrix;
}

}  // namespace

GivenMatrix parse_matrix(const Source& source, const Options& options, const SampleTable* samples, ReadingLog& log) {
    const std::string_view bytes = source.content.view;
    if (!options.sheet.empty() && !is_zip(bytes))
        refuse("{} is not a workbook, so it has no sheets. Leave out --sheet.", source.origin);
    if (is_hdf5(bytes)) return read_hdf5(source, options, log);
    if (is_zip(bytes)) return read_workbook_matrix(source, options, samples, log);
    return parse_text_matrix(source, options, samples, log);
}

GivenSamples parse_samples(const Source& source, const Options& options) {
    if (is_zip(source.content.view)) return {read_workbook_samples(source, options)};
    const Bytes text = text_of(source);
    if (is_cls(text.view)) return read_cls(source.origin, text, options);
    if (is_series_matrix(text.view)) return {read_series_samples(cut_into_rows(source.origin, text, '\t'))};
    return {read_sample_table(cut_into_rows(source.origin, text), options)};
}

GivenMatrix read_matrix(const std::filesystem::path& file, const Options& options, ReadingLog& log,
                        const SampleTable* samples) {
    std::error_code unreadable;
    const bool is_folder = std::filesystem::is_directory(file, unreadable);
    const std::filesystem::path matrix = is_folder ? find_matrix_market(file) : file;
    if (is_folder && matrix.empty()) return read_sample_files(file, options, samples, log);
    return parse_matrix(open_source(matrix, "expression", log), options, samples, log);
}

GivenSamples read_samples(const std::filesystem::path& file, const Options& options, ReadingLog& log) {
    GivenSamples samples = parse_samples(open_source(file, "samples", log), options);
    if (samples.table.columns.empty() || samples.table.columns[0].empty()) {
        refuse("{} describes no samples. Give a header, and then a row with the name and group of each sample.",
               samples.table.origin);
    }
    return samples;
}

GeneList read_gene_list(const std::filesystem::path& file, ReadingLog& log, const Expression* matrix) {
    return parse_gene_list(open_source(file, "genes", log), matrix, log);
}

std::vector<GeneSet> read_gene_sets(const std::filesystem::path& file, ReadingLog& log, const Expression* matrix) {
    return parse_gene_sets(open_source(file, "gene sets", log), matrix, log);
}

}  // namespace rewired
