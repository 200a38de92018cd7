#include "fuzz/support.hpp"
#include "fuzz/targets.hpp"
#include "io/formats/formats.hpp"
#include "io/names/names.hpp"
#include "output/folder/output_file.hpp"

namespace rewired::fuzz {

/// A matrix in any text format, a sample table, a list of genes, gene sets, an annotation and a prior. An empty file
/// is not given.
void read_text_study(std::string_view input) {
    const std::vector<Source> files = cut_into_files(input, 6);
    const auto is_given = [&](int file) { return !files[file].content.view.empty(); };
    StudyParts parts;
    if (is_given(3)) {
        for (const GeneSet& set : parse_gene_sets(files[3], nullptr, parts.log)) require_utf8(set.genes);
    }
    if (is_given(1)) parts.samples = parse_samples(files[1], {});
    const SampleTable* names = parts.samples && !parts.samples->by_position ? &parts.samples->table : nullptr;
    Source matrix = files[0];
    matrix.path = "/dev/null/matrix";  // Nothing lies beside it.
    parts.matrices = {parse_matrix(matrix, {}, names, parts.log)};
    const Study study = checked_study(std::move(parts));
    ReadingLog log;
    if (is_given(2)) require_utf8(parse_gene_list(files[2], &study.expression, log).names);
    if (is_given(4)) {
        Expression genes = study.expression;
        annotate(genes, parse_annotation(files[4], genes, log), log);
        require_utf8(genes.aliases);
    }
    if (is_given(5)) {
        const KnownGenes known(&study.expression);
        for (const Regulation& each : prior_in(find_columns(table_of(files[5]), known), known, log).regulations)
            require(each.weight > 0 && each.regulator != each.target);
    }
}

/// A Matrix Market file, its features and its barcodes.
void read_market_triplet(std::string_view input) {
    std::vector<Source> files = cut_into_files(input, 3);
    const std::filesystem::path folder = fresh_folder();
    files[0].path = folder / "matrix.mtx";
    write_file(folder / "features.tsv", files[1].content.view);
    write_file(folder / "barcodes.tsv", files[2].content.view);
    StudyParts parts;
    parts.matrices = {parse_matrix(files[0], {}, nullptr, parts.log)};
    checked_study(std::move(parts));
}

/// The counts of two samples, in a file each.
void read_counts_folder(std::string_view input) {
    const std::filesystem::path folder = fresh_folder();
    for (const char* sample : {"a", "b"}) write_file(folder / sample, take_until('\f', input));
    StudyParts parts;
    parts.matrices = {read_matrix(folder, {}, parts.log)};
    require(checked_study(std::move(parts)).expression.samples.size() == 2);
}

}  // namespace rewired::fuzz
