#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace rewired {

/// A matrix of genes by samples, as the user gave it. Names may repeat or be empty, and NaN is a missing cell.
struct Expression {
    /// Where it came from, for messages: a path, or the name of an argument.
    std::string origin;
    std::vector<std::string> genes;
    /// Empty, or each gene's symbol (empty where unknown), from the file itself or from `--annotation`.
    std::vector<std::string> aliases;
    std::vector<std::string> samples;
    /// Gene after gene: every cell if dense, or the stored cells if sparse.
    std::vector<double> values;
    /// Sparse only: where each gene starts in `values`, and then the end.
    std::vector<std::int64_t> gene_starts;
    /// Sparse only: the sample of each stored cell.
    std::vector<std::int32_t> sample_indices;

    [[nodiscard]] bool is_sparse() const { return !gene_starts.empty(); }
    /// The gene and the sample of `values[cell]`.
    [[nodiscard]] std::size_t gene_of(std::size_t cell) const;
    [[nodiscard]] std::size_t sample_of(std::size_t cell) const {
        return is_sparse() ? sample_indices[cell] : cell % samples.size();
    }
    /// Writes one gene's value in every sample.
    void copy_gene(std::size_t gene, std::span<double> out) const;
};

/// What is known about the samples, as text. An empty cell is unknown.
struct SampleTable {
    std::string origin;
    std::vector<std::string> column_names;
    /// `columns[c][s]` describes sample `s` of the expression matrix.
    std::vector<std::vector<std::string>> columns;
};

/// Another kind of measurement on the same samples, whose features are candidate regulators.
struct OmicsLayer {
    std::string name;
    Expression features;
};

struct GeneList {
    std::string origin;
    std::vector<std::string> names;
};

struct GeneSet {
    std::string name;
    std::string description;
    std::vector<std::string> genes;
};

/// A regulation that is already known.
struct Regulation {
    std::string regulator;
    std::string target;
    /// 1 if it activates, -1 if it represses, and 0 if that is unknown.
    int sign = 0;
    /// Above 0.
    double weight = 1;
};

/// Each pair is listed once, and no gene regulates itself. Names are as the file spells them.
struct Prior {
    std::string origin;
    std::vector<Regulation> regulations;
};

/// A stretch that a row of the matrix measures. A row may have several.
struct Locus {
    /// As in `Expression::genes`.
    std::string gene;
    /// A chromosome, or a whole gene where only its symbol is known.
    std::string sequence;
    /// Both ends belong to it.
    std::int64_t start = 0;
    std::int64_t end = 0;
};

struct InputFile {
    std::string role;
    std::string path;
    /// The algorithm and the value, as in `crc32:1c291ca3`.
    std::string checksum;
};

/// Everything that a run reads. `platforms` and `omics` name their samples as `expression` does, in any order.
struct Study {
    Expression expression;
    SampleTable samples;
    /// For `tdjgl`: the same genes and samples on further platforms.
    std::vector<Expression> platforms;
    std::vector<OmicsLayer> omics;
    std::optional<GeneList> genes;
    std::optional<GeneList> regulators;
    std::vector<GeneSet> gene_sets;
    std::optional<Prior> prior;
    /// From `--annotation` and the symbols in `expression.aliases`. Rows whose loci overlap measure the same thing.
    std::vector<Locus> loci;
    std::vector<InputFile> inputs;
    /// What the user should know about how the files were read.
    std::vector<std::string> notes;
};

}  // namespace rewired
