#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "rewired/options.hpp"
#include "rewired/study.hpp"

namespace rewired {

/// Reads an expression file (one for each platform) and every file that the options name.
Study read_study(const std::vector<std::filesystem::path>& expression_files, const Options& options);

/// The files that have been read, and what the user should know about how.
struct ReadingLog {
    std::vector<InputFile> inputs;
    std::vector<std::string> notes;
};

/// A sample table as the user gave it, with its rows in their own order. Any column may hold the sample names.
struct GivenSamples {
    SampleTable table;
    /// The table has no names, and its rows follow the samples of the matrix.
    bool by_position = false;
};

/// A matrix as the user gave it. Until it is oriented, `cells.genes` names its rows and `cells.samples` its columns.
struct GivenMatrix {
    Expression cells;
    /// What the rows are, where the format says so: "genes" or "samples". It outranks `Options::orientation`.
    std::string orientation;
    /// Text that came with each row and each column. That of the samples joins the sample table, and that of the
    /// genes may hold their symbols and tell them from antibodies.
    SampleTable row_annotations;
    SampleTable column_annotations;
    /// A sample table that came with the matrix, such as another sheet of its workbook.
    std::optional<GivenSamples> companion;
    /// As in "a GCT 1.3 file". Empty for data from memory.
    std::string format;
    /// The reader has already refused infinite values.
    bool is_finite = false;
};

struct GivenOmics {
    std::string name;
    GivenMatrix features;
};

/// The parts of a study that the caller already holds.
struct StudyParts {
    /// The expression matrix, and then one for each further platform.
    std::vector<GivenMatrix> matrices;
    std::optional<GivenSamples> samples;
    std::vector<GivenOmics> omics;
    std::optional<GeneList> genes;
    std::optional<GeneList> regulators;
    std::vector<GeneSet> gene_sets;
    ReadingLog log;
    /// Tables in place of the files of the options `genes`, `regulators`, `gene_sets`, `prior` and `annotation`.
    std::map<std::string, SampleTable> tables;
};

/// Checks and orients the matrices, matches their samples with the sample table and with each other, and reads the
/// files that the options name for the parts that are absent. `--omics` files are added to those given.
Study join_study(StudyParts parts, const Options& options);

/// Reads an expression or omics file, a 10x folder, or a folder with a file of counts for each sample.
/// A sample table helps to tell names from values.
GivenMatrix read_matrix(const std::filesystem::path& file, const Options& options, ReadingLog& log,
                        const SampleTable* samples = nullptr);

/// Reads a delimited table, a workbook, a CLS file or the samples of a GEO series matrix.
GivenSamples read_samples(const std::filesystem::path& file, const Options& options, ReadingLog& log);

/// Reads names that stand one to a line, all on one line, or in a column of a table.
/// The matrix that they are for helps to choose the column.
GeneList read_gene_list(const std::filesystem::path& file, ReadingLog& log, const Expression* matrix = nullptr);

/// Reads GMT, or a table with a set and a gene in each row. The matrix helps to tell genes from descriptions.
std::vector<GeneSet> read_gene_sets(const std::filesystem::path& file, ReadingLog& log,
                                    const Expression* matrix = nullptr);

}  // namespace rewired
