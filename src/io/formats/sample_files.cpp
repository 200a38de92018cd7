#include <algorithm>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "io/formats/formats.hpp"
#include "io/matrix_shape.hpp"
#include "io/text/cells.hpp"
#include "io/text/number_rows.hpp"
#include "io/text/vocabulary.hpp"

namespace rewired {
namespace {

struct SampleFile {
    std::string sample;
    std::filesystem::path path;
};

/// The files of a folder, and the one file that salmon, kallisto or STAR leaves in a folder for each sample. Where some
/// are named in the sample table, the others are not samples.
std::vector<SampleFile> list_sample_files(const std::filesystem::path& folder, const Options& options,
                                          const LayoutHints& hints) {
    std::vector<SampleFile> files;
    std::error_code absent;
    for (const std::filesystem::path& entry : folder_entries(folder)) {
        const std::string name = as_name(entry.filename().string());
        std::vector<std::filesystem::path> places = {entry, entry / "quant.genes.sf", entry / "quant.sf",
                                                     entry / "abundance.tsv", entry / "ReadsPerGene.out.tab"};
        const auto found =
            std::ranges::find_if(places, [&](const auto& place) { return is_regular_file(place, absent); });
        if (found != places.end() && !equivalent(entry, options.samples, absent)) files.push_back({name, *found});
    }
    const auto is_unknown = [&](const SampleFile& file) { return !hints.is_sample(file.sample); };
    if (!std::ranges::all_of(files, is_unknown)) std::erase_if(files, is_unknown);
    return files;
}

/// Leaves one column of values: the read counts.
void choose_counts(Layout& layout, const TextTable& table) {
    static const Cells count_headings = {"NumReads", "est_counts", "expected_count", "unstranded"};
    auto column = std::ranges::find_if(layout.headings,
                                       [](const std::string& heading) { return is_among(heading, count_headings); }) -
                  layout.headings.begin();
    if (column == std::ssize(layout.headings)) {
        const bool is_star = table.text.view.starts_with("N_unmapped");  // Its first column counts both strands.
        if (std::ranges::count(layout.roles, Role::value) != 1 && !is_star) {
            refuse(
                "{} is not the counts of one sample. Give the expression file itself, or a folder that holds one file "
                "of counts for each sample.",
                table.origin);
        }
        column = std::ranges::find(layout.roles, Role::value) - layout.roles.begin();
    }
    std::ranges::replace(layout.roles, Role::value, Role::skipped);
    if (column < std::ssize(layout.roles)) layout.roles[column] = Role::value;
}

Expression read_sample_file(const SampleFile& file, ReadingLog& log) {
    const Source source = open_source(file.path, "expression", log);
    const TextTable table = cut_into_rows(source.origin, text_of(source));
    Layout layout = find_layout(table, {Options{.orientation = "genes"}, nullptr});
    choose_counts(layout, table);
    return read_number_rows(table, std::move(layout), log).cells;
}

}  // namespace

GivenMatrix read_sample_files(const std::filesystem::path& folder, const Options& options, const SampleTable* samples,
                              ReadingLog& log) {
    const std::vector<SampleFile> files = list_sample_files(folder, options, {options, samples});
    GivenMatrix matrix{.cells = {valid_utf8(folder.string())},
                       .orientation = "genes",
                       .format = "a folder with a file for each sample"};
    Expression& cells = matrix.cells;
    if (files.size() < 2) {
        refuse(
            "the folder {} has neither a matrix.mtx nor a file of counts for each sample. Give the expression file "
            "itself.",
            cells.origin);
    }
    const std::size_t notes_before = log.notes.size();
    for (std::size_t sample = 0; sample < files.size(); ++sample) {
        const Expression counts = read_sample_file(files[sample], log);
        if (sample == 0) {
            std::tie(cells.genes, cells.aliases) = std::tie(counts.genes, counts.aliases);
            allocate_values(cells, cells.genes.size() * files.size());
        } else if (counts.genes != cells.genes) {
            refuse("{} and {} do not list the same genes in the same order. Count every sample against one annotation.",
                   valid_utf8(files[0].path.string()), counts.origin);
        }
        for (std::size_t gene = 0; gene < cells.genes.size(); ++gene)
            counts.copy_gene(gene, {&cells.values[gene * files.size() + sample], 1});
        cells.samples.push_back(files[sample].sample);
    }
    log.notes.resize(std::min(log.notes.size(), notes_before + 1));  // The first file speaks for the others.
    return matrix;
}

}  // namespace rewired
